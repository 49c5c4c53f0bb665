package io.eddy.handler.codec.bytes;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.MessageToMessageEncoder;
import java.util.List;

/**
 * Writes each {@code byte[]} without a copy, so leave the array alone until its write is done.
 * Channels on any thread may share it.
 */
@ChannelHandler.Sharable
public class ByteArrayEncoder extends MessageToMessageEncoder<byte[]> {
  public ByteArrayEncoder() {}

  @Override
  protected void encode(ChannelHandlerContext ctx, byte[] message, List<Object> out)
      throws Exception {
    out.add(Unpooled.wrappedBuffer(message));
  }
}
