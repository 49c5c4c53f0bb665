package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;

/**
 * Gets a connection's frames, on its loop. Buffers are lent for the call. Throwing a stream error
 * resets that stream, and throwing anything else closes the connection.
 */
public interface Http2FrameListener {
  /**
   * Returns how many bytes of data and padding it has finished with, which reopens the window. Give
   * back the rest later, with {@link Http2LocalFlowController#consumeBytes}.
   */
  int onDataRead(
      ChannelHandlerContext ctx, int streamId, ByteBuf data, int padding, boolean endOfStream)
      throws Http2Exception;

  /** Only a bare {@link Http2FrameReader} calls this. A connection calls the other form. */
  void onHeadersRead(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endOfStream)
      throws Http2Exception;

  /** A frame without a priority has the default one. */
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

  void onPriorityRead(
      ChannelHandlerContext ctx,
      int streamId,
      int streamDependency,
      short weight,
      boolean exclusive)
      throws Http2Exception;

  /** The stream closes when this returns. */
  void onRstStreamRead(ChannelHandlerContext ctx, int streamId, long errorCode)
      throws Http2Exception;

  void onSettingsAckRead(ChannelHandlerContext ctx) throws Http2Exception;

  /** By default they have been applied and acknowledged already. */
  void onSettingsRead(ChannelHandlerContext ctx, Http2Settings settings) throws Http2Exception;

  /** By default it has been answered already. */
  void onPingRead(ChannelHandlerContext ctx, long data) throws Http2Exception;

  void onPingAckRead(ChannelHandlerContext ctx, long data) throws Http2Exception;

  void onPushPromiseRead(
      ChannelHandlerContext ctx,
      int streamId,
      int promisedStreamId,
      Http2Headers headers,
      int padding)
      throws Http2Exception;

  /** This end's streams after {@code lastStreamId} close when this returns, and can be retried. */
  void onGoAwayRead(ChannelHandlerContext ctx, int lastStreamId, long errorCode, ByteBuf debugData)
      throws Http2Exception;

  void onWindowUpdateRead(ChannelHandlerContext ctx, int streamId, int windowSizeIncrement)
      throws Http2Exception;

  void onUnknownFrame(
      ChannelHandlerContext ctx, byte frameType, int streamId, Http2Flags flags, ByteBuf payload)
      throws Http2Exception;
}
