package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.internal.TypeArguments;
import java.util.List;

/**
 * Turns each written message of one type into one or more others, and then releases it. Other
 * messages are passed on. A failure to encode writes nothing, and fails the write with an {@link
 * EncoderException}. It runs on its context's executor.
 */
public abstract class MessageToMessageEncoder<I> extends ChannelOutboundHandlerAdapter {
  private static final TypeArguments MESSAGE_TYPES =
      new TypeArguments(MessageToMessageEncoder.class, 0);

  private final Class<?> messageType;

  protected MessageToMessageEncoder() {
    this.messageType = MESSAGE_TYPES.get(getClass());
  }

  protected MessageToMessageEncoder(Class<? extends I> messageType) {
    this.messageType = requireNonNull(messageType, "messageType");
  }

  /**
   * Adds at least one message to {@code out}, to be written in order. The input is released
   * afterwards, so retain it if you add it or slice it. What this throws fails the write, and
   * nothing is sent.
   */
  protected abstract void encode(ChannelHandlerContext ctx, I message, List<Object> out)
      throws Exception;

  /** Whether to encode this message, or else pass it on. By default its type decides. */
  public boolean acceptOutboundMessage(Object message) throws Exception {
    return messageType.isInstance(message);
  }

  @Override
  @SuppressWarnings("unchecked")
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (!acceptOutboundMessage(message)) {
      ctx.write(message, promise);
      return;
    }
    var parts = new Parts(message);
    try {
      try {
        encode(ctx, (I) message, parts);
      } finally {
        parts.releaseInput();
      }
    } catch (Throwable failure) {
      Outputs.release(parts, 0);
      if (failure instanceof Exception plain) throw Outputs.encodingFailed(plain);
      throw failure;
    }
    if (parts.isEmpty())
      throw new EncoderException(getClass().getName() + " must produce at least one message");
    parts.writeTo(ctx, promise);
  }
}
