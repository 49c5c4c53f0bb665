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

  /**
   * Writes the head of a request or a response, or its trailers. Do not change the headers until
   * the promise is done. {@code endStream} ends this side of the stream.
   */
  ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endStream,
      ChannelPromise promise);

  /** Writes headers with a priority, whose weight is from 1 to 256. */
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

  /** Writes PRIORITY, with a weight from 1 to 256. */
  ChannelFuture writePriority(
      ChannelHandlerContext ctx,
      int streamId,
      int streamDependency,
      short weight,
      boolean exclusive,
      ChannelPromise promise);

  /**
   * Writes RST_STREAM with an {@link Http2Error} code. A connection's encoder closes the stream
   * too.
   */
  ChannelFuture writeRstStream(
      ChannelHandlerContext ctx, int streamId, long errorCode, ChannelPromise promise);

  /** Writes SETTINGS. On a connection they apply once the peer has acknowledged them. */
  ChannelFuture writeSettings(
      ChannelHandlerContext ctx, Http2Settings settings, ChannelPromise promise);

  /** Acknowledges the peer's oldest unacknowledged settings. By default the decoder does that. */
  ChannelFuture writeSettingsAck(ChannelHandlerContext ctx, ChannelPromise promise);

  /** Writes a PING or, with {@code ack}, the answer to one, which must repeat its data. */
  ChannelFuture writePing(
      ChannelHandlerContext ctx, boolean ack, long data, ChannelPromise promise);

  /** Writes a request that this server will answer on {@code promisedStreamId}. */
  ChannelFuture writePushPromise(
      ChannelHandlerContext ctx,
      int streamId,
      int promisedStreamId,
      Http2Headers headers,
      int padding,
      ChannelPromise promise);

  /**
   * Writes GOAWAY, which says that no stream after {@code lastStreamId} will be processed. It takes
   * the debug data over. With an error code, a connection's encoder closes the channel too.
   */
  ChannelFuture writeGoAway(
      ChannelHandlerContext ctx,
      int lastStreamId,
      long errorCode,
      ByteBuf debugData,
      ChannelPromise promise);

  /**
   * Writes WINDOW_UPDATE. A connection's encoder fails this: use {@link
   * Http2LocalFlowController#consumeBytes} there.
   */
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
