package io.eddy.handler.codec.bytes;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.MessageToMessageDecoder;
import java.util.List;

/**
 * Copies each buffer to a {@code byte[]}, and releases it. Put a frame decoder before it. Channels
 * on any thread may share it.
 */
@ChannelHandler.Sharable
public class ByteArrayDecoder extends MessageToMessageDecoder<ByteBuf> {
  public ByteArrayDecoder() {}

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf message, List<Object> out)
      throws Exception {
    out.add(ByteBufUtil.getBytes(message));
  }
}
