package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.TypeArguments;

/**
 * Encodes messages of one type as bytes, and then releases them. Other messages are passed on. A
 * failure to encode fails the write with an {@link EncoderException}. It runs on its context's
 * executor.
 */
public abstract class MessageToByteEncoder<I> extends ChannelOutboundHandlerAdapter {
  private static final TypeArguments MESSAGE_TYPES =
      new TypeArguments(MessageToByteEncoder.class, 0);

  private final Class<?> messageType;
  private final boolean preferDirect;

  protected MessageToByteEncoder() {
    this(true);
  }

  protected MessageToByteEncoder(boolean preferDirect) {
    this.messageType = MESSAGE_TYPES.get(getClass());
    this.preferDirect = preferDirect;
  }

  protected MessageToByteEncoder(Class<? extends I> messageType) {
    this(messageType, true);
  }

  protected MessageToByteEncoder(Class<? extends I> messageType, boolean preferDirect) {
    this.messageType = requireNonNull(messageType, "messageType");
    this.preferDirect = preferDirect;
  }

  /** Writes the message to {@code out}. Both are only lent: release neither. */
  protected abstract void encode(ChannelHandlerContext ctx, I message, ByteBuf out)
      throws Exception;

  /** The buffer for {@link #encode}, which the encoder takes over. Override it to give a size. */
  protected ByteBuf allocateBuffer(ChannelHandlerContext ctx, I message, boolean preferDirect)
      throws Exception {
    return preferDirect ? ctx.alloc().ioBuffer() : ctx.alloc().heapBuffer();
  }

  protected boolean isPreferDirect() {
    return preferDirect;
  }

  public boolean acceptOutboundMessage(Object message) throws Exception {
    return messageType.isInstance(message);
  }

  @Override
  @SuppressWarnings("unchecked")
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    ctx.write(acceptOutboundMessage(message) ? toBytes(ctx, (I) message) : message, promise);
  }

  private ByteBuf toBytes(ChannelHandlerContext ctx, I message) {
    ByteBuf unfinished = null;
    try {
      ByteBuf bytes;
      try {
        unfinished = bytes = allocateBuffer(ctx, message, preferDirect);
        encode(ctx, message, bytes);
      } finally {
        ReferenceCountUtil.release(message);
      }
      unfinished = null;
      return bytes;
    } catch (Exception failure) {
      throw Outputs.encodingFailed(failure);
    } finally {
      ReferenceCountUtil.safeRelease(unfinished);
    }
  }
}
