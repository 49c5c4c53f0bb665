package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;

/** Writes DATA frames. */
public interface Http2DataWriter {
  /**
   * Writes a piece of a body, split into frames as needed, without a flush. It takes the data over
   * even if it fails, and returns the promise. {@code endStream} ends this side of the stream.
   */
  ChannelFuture writeData(
      ChannelHandlerContext ctx,
      int streamId,
      ByteBuf data,
      int padding,
      boolean endStream,
      ChannelPromise promise);
}
