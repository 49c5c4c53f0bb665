package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;

/** Writes DATA frames. */
public interface Http2DataWriter {
  /** Takes the data over, and splits it into frames as needed. It does not flush. */
  ChannelFuture writeData(
      ChannelHandlerContext ctx,
      int streamId,
      ByteBuf data,
      int padding,
      boolean endStream,
      ChannelPromise promise);
}
