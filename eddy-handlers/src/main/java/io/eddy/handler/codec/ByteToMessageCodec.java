package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.internal.TypeArguments;
import java.util.List;

/**
 * A {@link ByteToMessageDecoder} and a {@link MessageToByteEncoder} in one handler. As they do, it
 * releases the buffers that it reads and the messages that it encodes. It runs on its context's
 * executor.
 */
public abstract class ByteToMessageCodec<I> extends ChannelDuplexHandler {
  private static final TypeArguments MESSAGE_TYPES = new TypeArguments(ByteToMessageCodec.class, 0);

  private final Class<?> outboundType;
  final ByteToMessageDecoder decoder = new Decoder();
  private final Encoder encoder;

  protected ByteToMessageCodec() {
    this(true);
  }

  @SuppressWarnings("this-escape")
  protected ByteToMessageCodec(boolean preferDirect) {
    ensureNotSharable();
    outboundType = MESSAGE_TYPES.get(getClass());
    encoder = new Encoder(preferDirect);
  }

  protected ByteToMessageCodec(Class<? extends I> outboundType) {
    this(outboundType, true);
  }

  @SuppressWarnings("this-escape")
  protected ByteToMessageCodec(Class<? extends I> outboundType, boolean preferDirect) {
    ensureNotSharable();
    this.outboundType = requireNonNull(outboundType, "outboundType");
    encoder = new Encoder(preferDirect);
  }

  /**
   * Writes the message to {@code out}, and releases neither. See {@link
   * MessageToByteEncoder#encode}.
   */
  protected abstract void encode(ChannelHandlerContext ctx, I message, ByteBuf out)
      throws Exception;

  /**
   * Consumes one message's bytes and adds the message to {@code out}, or consumes nothing to wait
   * for more. See {@link ByteToMessageDecoder#decode}.
   */
  protected abstract void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception;

  /**
   * Called when the input ends, with whatever is left. See {@link ByteToMessageDecoder#decodeLast}.
   */
  protected void decodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception {
    if (in.isReadable()) decode(ctx, in, out);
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
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    decoder.channelInactive(ctx);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    decoder.userEventTriggered(ctx, event);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    decoder.handlerRemoved(ctx);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    encoder.write(ctx, message, promise);
  }

  private final class Decoder extends ByteToMessageDecoder {
    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
        throws Exception {
      ByteToMessageCodec.this.decode(ctx, in, out);
    }

    @Override
    protected void decodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
        throws Exception {
      ByteToMessageCodec.this.decodeLast(ctx, in, out);
    }
  }

  private final class Encoder extends MessageToByteEncoder<I> {
    Encoder(boolean preferDirect) {
      super(preferDirect);
    }

    @Override
    public boolean acceptOutboundMessage(Object message) throws Exception {
      return ByteToMessageCodec.this.acceptOutboundMessage(message);
    }

    @Override
    protected void encode(ChannelHandlerContext ctx, I message, ByteBuf out) throws Exception {
      ByteToMessageCodec.this.encode(ctx, message, out);
    }
  }
}
