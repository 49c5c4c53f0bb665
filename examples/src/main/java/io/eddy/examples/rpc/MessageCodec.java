package io.eddy.examples.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPipeline;
import io.eddy.handler.codec.CorruptedFrameException;
import io.eddy.handler.codec.LengthFieldBasedFrameDecoder;
import io.eddy.handler.codec.LengthFieldPrepender;
import io.eddy.handler.codec.MessageToMessageCodec;
import java.util.List;

/** A frame is a four-byte length, an eight-byte id and a UTF-8 body. */
final class MessageCodec extends MessageToMessageCodec<ByteBuf, Message> {
  private static final int MAX_FRAME = 1 << 20;

  static ChannelPipeline install(Channel channel) {
    return channel
        .pipeline()
        .addLast(
            new LengthFieldBasedFrameDecoder(MAX_FRAME, 0, 4, 0, 4),
            new LengthFieldPrepender(4),
            new MessageCodec());
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, Message message, List<Object> out) {
    out.add(
        ctx.alloc().buffer().writeLong(message.id()).writeBytes(message.body().getBytes(UTF_8)));
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf frame, List<Object> out) {
    if (frame.readableBytes() < Long.BYTES)
      throw new CorruptedFrameException("A frame is too short for its id");
    out.add(new Message(frame.readLong(), frame.toString(UTF_8)));
  }
}
