package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.util.AttributeKey;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.TypeArguments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns each message of one type into any number of others, and then releases it. Other messages
 * are passed on. While auto-read is off it asks for more only if a read has yielded no message. It
 * runs on its context's executor.
 */
public abstract class MessageToMessageDecoder<I> extends ChannelInboundHandlerAdapter {
  private static final TypeArguments MESSAGE_TYPES =
      new TypeArguments(MessageToMessageDecoder.class, 0);

  /** On the channel, because one decoder may serve many. Kept only while auto-read is off. */
  private static final AttributeKey<Map<Object, Demand>> DEMANDS =
      AttributeKey.valueOf(MessageToMessageDecoder.class.getName() + "#demands");

  private final Class<?> messageType;

  protected MessageToMessageDecoder() {
    this.messageType = MESSAGE_TYPES.get(getClass());
  }

  protected MessageToMessageDecoder(Class<? extends I> messageType) {
    this.messageType = requireNonNull(messageType, "messageType");
  }

  /**
   * Adds any number of messages to {@code out}, for the next handler to own. The input is released
   * afterwards, so retain it if you add it, slice it or keep it. What this throws reaches {@code
   * exceptionCaught} as a {@link DecoderException}.
   */
  protected abstract void decode(ChannelHandlerContext ctx, I message, List<Object> out)
      throws Exception;

  /** Whether to decode this message, or else pass it on. By default its type decides. */
  public boolean acceptInboundMessage(Object message) throws Exception {
    return messageType.isInstance(message);
  }

  @Override
  @SuppressWarnings("unchecked")
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (!acceptInboundMessage(message)) {
      ctx.fireChannelRead(message);
      noteInput(ctx, true);
      return;
    }
    List<Object> output = new ArrayList<>(1);
    try {
      try {
        decode(ctx, (I) message, output);
      } finally {
        ReferenceCountUtil.release(message);
      }
    } catch (Exception failure) {
      throw Outputs.decodingFailed(failure);
    } finally {
      boolean produced = !output.isEmpty();
      Outputs.fire(ctx, output, false);
      noteInput(ctx, produced); // Afterwards, as the receiver may have turned auto-read off.
    }
  }

  private void noteInput(ChannelHandlerContext ctx, boolean produced) {
    if (ctx.channel().config().isAutoRead()) return;
    var attribute = ctx.channel().attr(DEMANDS);
    var demands = attribute.get();
    if (demands == null) {
      // Synchronized, because a channel's decoders can be on different executors.
      attribute.setIfAbsent(Collections.synchronizedMap(new IdentityHashMap<>(2)));
      demands = requireNonNull(attribute.get());
    }
    if (produced) demands.put(this, Demand.MET);
    else demands.putIfAbsent(this, Demand.UNMET);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    var demands = ctx.channel().hasAttr(DEMANDS) ? ctx.channel().attr(DEMANDS).get() : null;
    Demand batch = demands == null ? null : demands.remove(this);
    (batch == null ? Demand.IDLE : batch).completeRead(ctx);
  }
}
