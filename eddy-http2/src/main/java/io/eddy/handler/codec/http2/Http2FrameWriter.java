package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import java.io.Closeable;

/**
 * Writes frames to a context, without flushing. Each method takes its buffer over, reports any
 * failure through the promise, and returns that promise.
 */
public interface Http2FrameWriter extends Http2DataWriter, Closeable {
  /** The limits that the peer has announced. */
  interface Configuration {
    Http2HeadersEncoder.Configuration headersConfiguration();

    Http2FrameSizePolicy frameSizePolicy();
  }

  ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endStream,
      ChannelPromise promise);

  ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int streamDependency,
      short weight,
      boolean exclusive,
      int padding,
      boolean endStream,
      ChannelPromise promise);

  ChannelFuture writePriority(
      ChannelHandlerContext ctx,
      int streamId,
      int streamDependency,
      short weight,
      boolean exclusive,
      ChannelPromise promise);

  ChannelFuture writeRstStream(
      ChannelHandlerContext ctx, int streamId, long errorCode, ChannelPromise promise);

  ChannelFuture writeSettings(
      ChannelHandlerContext ctx, Http2Settings settings, ChannelPromise promise);

  ChannelFuture writeSettingsAck(ChannelHandlerContext ctx, ChannelPromise promise);

  ChannelFuture writePing(
      ChannelHandlerContext ctx, boolean ack, long data, ChannelPromise promise);

  ChannelFuture writePushPromise(
      ChannelHandlerContext ctx,
      int streamId,
      int promisedStreamId,
      Http2Headers headers,
      int padding,
      ChannelPromise promise);

  ChannelFuture writeGoAway(
      ChannelHandlerContext ctx,
      int lastStreamId,
      long errorCode,
      ByteBuf debugData,
      ChannelPromise promise);

  ChannelFuture writeWindowUpdate(
      ChannelHandlerContext ctx, int streamId, int windowSizeIncrement, ChannelPromise promise);

  /** Writes a frame of any type, as given. */
  ChannelFuture writeFrame(
      ChannelHandlerContext ctx,
      byte frameType,
      int streamId,
      Http2Flags flags,
      ByteBuf payload,
      ChannelPromise promise);

  Configuration configuration();

  @Override
  void close();
}
