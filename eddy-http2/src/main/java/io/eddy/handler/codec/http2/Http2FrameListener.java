package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;

/**
 * Gets a connection's frames, on its loop. Buffers are lent for the call. Throwing a stream error
 * resets that stream, and throwing anything else closes the connection.
 */
public interface Http2FrameListener {
  /**
   * Receives a piece of a body, which is lent for the call: retain it to keep it. Returns how many
   * bytes of data and padding it has finished with, which reopens the window. Give back the rest
   * later, with {@link Http2LocalFlowController#consumeBytes}, or the peer stops sending.
   */
  int onDataRead(
      ChannelHandlerContext ctx, int streamId, ByteBuf data, int padding, boolean endOfStream)
      throws Http2Exception;

  /**
   * Receives a header block that has no priority. Only a bare {@link Http2FrameReader} calls this:
   * a connection always calls the other form.
   */
  void onHeadersRead(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endOfStream)
      throws Http2Exception;

  /**
   * Receives the head of a request or a response, or its trailers. A frame without a priority has
   * the default one. The listener may keep the headers.
   */
  void onHeadersRead(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int streamDependency,
      short weight,
      boolean exclusive,
      int padding,
      boolean endOfStream)
      throws Http2Exception;

  /** Receives a PRIORITY frame, which Eddy does not act on. Its stream need not exist. */
  void onPriorityRead(
      ChannelHandlerContext ctx,
      int streamId,
      int streamDependency,
      short weight,
      boolean exclusive)
      throws Http2Exception;

  /** The peer has reset a stream, which closes when this returns. */
  void onRstStreamRead(ChannelHandlerContext ctx, int streamId, long errorCode)
      throws Http2Exception;

  /** The peer has acknowledged this end's oldest unacknowledged settings, which now apply. */
  void onSettingsAckRead(ChannelHandlerContext ctx) throws Http2Exception;

  /** Receives the peer's settings. By default they have been applied and acknowledged already. */
  void onSettingsRead(ChannelHandlerContext ctx, Http2Settings settings) throws Http2Exception;

  /** Receives a PING. By default it has been answered already. */
  void onPingRead(ChannelHandlerContext ctx, long data) throws Http2Exception;

  /** Receives the answer to a PING, with the data that it carried. */
  void onPingAckRead(ChannelHandlerContext ctx, long data) throws Http2Exception;

  /**
   * Receives a request that the server will answer on {@code promisedStreamId}, which is now
   * reserved.
   */
  void onPushPromiseRead(
      ChannelHandlerContext ctx,
      int streamId,
      int promisedStreamId,
      Http2Headers headers,
      int padding)
      throws Http2Exception;

  /**
   * The peer takes no more streams. This end's streams after {@code lastStreamId} were not
   * processed and can be retried; they close when this returns.
   */
  void onGoAwayRead(ChannelHandlerContext ctx, int lastStreamId, long errorCode, ByteBuf debugData)
      throws Http2Exception;

  /** The peer has enlarged a window, which the flow controller knows already. */
  void onWindowUpdateRead(ChannelHandlerContext ctx, int streamId, int windowSizeIncrement)
      throws Http2Exception;

  /** Receives a frame of a type that RFC 9113 does not define. The payload is lent for the call. */
  void onUnknownFrame(
      ChannelHandlerContext ctx, byte frameType, int streamId, Http2Flags flags, ByteBuf payload)
      throws Http2Exception;
}
