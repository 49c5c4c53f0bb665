package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.internal.TypeArguments;
import java.util.List;

/**
 * A {@link MessageToMessageDecoder} and a {@link MessageToMessageEncoder} in one handler. As they
 * do, it releases each message that it has converted. It runs on its context's executor.
 */
public abstract class MessageToMessageCodec<I, O> extends ChannelDuplexHandler {
  private static final TypeArguments INBOUND_TYPES =
      new TypeArguments(MessageToMessageCodec.class, 0);
  private static final TypeArguments OUTBOUND_TYPES =
      new TypeArguments(MessageToMessageCodec.class, 1);

  private final Class<?> inboundType;
  private final Class<?> outboundType;
  private final Decoder decoder = new Decoder();
  private final Encoder encoder = new Encoder();

  protected MessageToMessageCodec() {
    inboundType = INBOUND_TYPES.get(getClass());
    outboundType = OUTBOUND_TYPES.get(getClass());
  }

  protected MessageToMessageCodec(Class<? extends I> inboundType, Class<? extends O> outboundType) {
    this.inboundType = requireNonNull(inboundType, "inboundType");
    this.outboundType = requireNonNull(outboundType, "outboundType");
  }

  /**
   * Adds at least one message to {@code out}. The input is released afterwards, so retain it if you
   * add it. See {@link MessageToMessageEncoder#encode}.
   */
  protected abstract void encode(ChannelHandlerContext ctx, O message, List<Object> out)
      throws Exception;

  /**
   * Adds any number of messages to {@code out}. The input is released afterwards, so retain it if
   * you add it. See {@link MessageToMessageDecoder#decode}.
   */
  protected abstract void decode(ChannelHandlerContext ctx, I message, List<Object> out)
      throws Exception;

  /** Whether to decode this message, or else pass it on. By default its type decides. */
  public boolean acceptInboundMessage(Object message) throws Exception {
    return inboundType.isInstance(message);
  }

  /** Whether to encode this message, or else pass it on. By default its type decides. */
  public boolean acceptOutboundMessage(Object message) throws Exception {
    return outboundType.isInstance(message);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    decoder.channelRead(ctx, message);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    decoder.channelReadComplete(ctx);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    encoder.write(ctx, message, promise);
  }

  private final class Decoder extends MessageToMessageDecoder<I> {
    @Override
    public boolean acceptInboundMessage(Object message) throws Exception {
      return MessageToMessageCodec.this.acceptInboundMessage(message);
    }

    @Override
    protected void decode(ChannelHandlerContext ctx, I message, List<Object> out) throws Exception {
      MessageToMessageCodec.this.decode(ctx, message, out);
    }
  }

  private final class Encoder extends MessageToMessageEncoder<O> {
    @Override
    public boolean acceptOutboundMessage(Object message) throws Exception {
      return MessageToMessageCodec.this.acceptOutboundMessage(message);
    }

    @Override
    protected void encode(ChannelHandlerContext ctx, O message, List<Object> out) throws Exception {
      MessageToMessageCodec.this.encode(ctx, message, out);
    }
  }
}
