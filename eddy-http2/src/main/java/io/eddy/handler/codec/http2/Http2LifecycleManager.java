package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;

/** What an encoder and a decoder ask of their {@link Http2ConnectionHandler}. */
public interface Http2LifecycleManager {
  /** Ends this side of the stream, because END_STREAM has been written with this future. */
  void closeStreamLocal(Http2Stream stream, ChannelFuture future);

  /** Ends the peer's side of the stream, and closes it if this side has ended too. */
  void closeStreamRemote(Http2Stream stream, ChannelFuture future);

  /** Closes the stream without writing a frame. A graceful close may have been waiting for that. */
  void closeStream(Http2Stream stream, ChannelFuture future);

  /** Writes what the windows allow and then RST_STREAM, without a flush, and closes the stream. */
  ChannelFuture resetStream(
      ChannelHandlerContext ctx, int streamId, long errorCode, ChannelPromise promise);

  /** Writes GOAWAY, and takes the debug data over. With an error code it closes the channel too. */
  ChannelFuture goAway(
      ChannelHandlerContext ctx,
      int lastStreamId,
      long errorCode,
      ByteBuf debugData,
      ChannelPromise promise);

  /** Resets the stream for a stream error, and closes the connection for anything else. */
  void onError(ChannelHandlerContext ctx, boolean outbound, Throwable cause);
}
