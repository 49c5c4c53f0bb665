package io.eddy.handler.codec.protobuf;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.MessageToByteEncoder;

/**
 * Writes a copy of each buffer behind its length as a varint, and releases the original. Channels
 * on any thread may share it.
 */
@ChannelHandler.Sharable
public class ProtobufVarint32LengthFieldPrepender extends MessageToByteEncoder<ByteBuf> {
  private static final int MAX_PREFIX = 5;

  public ProtobufVarint32LengthFieldPrepender() {}

  @Override
  protected ByteBuf allocateBuffer(ChannelHandlerContext ctx, ByteBuf message, boolean preferDirect)
      throws Exception {
    return ctx.alloc().ioBuffer(Math.addExact(MAX_PREFIX, message.readableBytes()));
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, ByteBuf message, ByteBuf out) throws Exception {
    int rest = message.readableBytes();
    for (; rest > 0x7f; rest >>>= 7) out.writeByte(rest | 0x80);
    out.writeByte(rest).writeBytes(message, message.readerIndex(), message.readableBytes());
  }
}
