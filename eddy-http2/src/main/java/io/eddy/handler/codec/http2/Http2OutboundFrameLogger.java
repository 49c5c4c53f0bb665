package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2FrameLogger.Direction.OUTBOUND;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;

/** Logs each frame, and passes it to another writer. */
public class Http2OutboundFrameLogger extends DecoratingHttp2FrameWriter {
  private final Http2FrameLogger logger;

  public Http2OutboundFrameLogger(Http2FrameWriter writer, Http2FrameLogger logger) {
    super(writer);
    this.logger = requireNonNull(logger, "logger");
  }

  @Override
  public ChannelFuture writeData(
      ChannelHandlerContext ctx,
      int streamId,
      ByteBuf data,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    logger.logData(OUTBOUND, ctx, streamId, data, padding, endStream);
    return super.writeData(ctx, streamId, data, padding, endStream, promise);
  }

  @Override
  public ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    logger.logHeaders(OUTBOUND, ctx, streamId, headers, padding, endStream);
    return super.writeHeaders(ctx, streamId, headers, padding, endStream, promise);
  }

  @Override
  public ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int streamDependency,
      short weight,
      boolean exclusive,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    logger.logHeaders(
        OUTBOUND, ctx, streamId, headers, streamDependency, weight, exclusive, padding, endStream);
    return super.writeHeaders(
        ctx, streamId, headers, streamDependency, weight, exclusive, padding, endStream, promise);
  }

  @Override
  public ChannelFuture writePriority(
      ChannelHandlerContext ctx,
      int streamId,
      int streamDependency,
      short weight,
      boolean exclusive,
      ChannelPromise promise) {
    logger.logPriority(OUTBOUND, ctx, streamId, streamDependency, weight, exclusive);
    return super.writePriority(ctx, streamId, streamDependency, weight, exclusive, promise);
  }

  @Override
  public ChannelFuture writeRstStream(
      ChannelHandlerContext ctx, int streamId, long errorCode, ChannelPromise promise) {
    logger.logRstStream(OUTBOUND, ctx, streamId, errorCode);
    return super.writeRstStream(ctx, streamId, errorCode, promise);
  }

  @Override
  public ChannelFuture writeSettings(
      ChannelHandlerContext ctx, Http2Settings settings, ChannelPromise promise) {
    logger.logSettings(OUTBOUND, ctx, settings);
    return super.writeSettings(ctx, settings, promise);
  }

  @Override
  public ChannelFuture writeSettingsAck(ChannelHandlerContext ctx, ChannelPromise promise) {
    logger.logSettingsAck(OUTBOUND, ctx);
    return super.writeSettingsAck(ctx, promise);
  }

  @Override
  public ChannelFuture writePing(
      ChannelHandlerContext ctx, boolean ack, long data, ChannelPromise promise) {
    if (ack) logger.logPingAck(OUTBOUND, ctx, data);
    else logger.logPing(OUTBOUND, ctx, data);
    return super.writePing(ctx, ack, data, promise);
  }

  @Override
  public ChannelFuture writePushPromise(
      ChannelHandlerContext ctx,
      int streamId,
      int promisedStreamId,
      Http2Headers headers,
      int padding,
      ChannelPromise promise) {
    logger.logPushPromise(OUTBOUND, ctx, streamId, promisedStreamId, headers, padding);
    return super.writePushPromise(ctx, streamId, promisedStreamId, headers, padding, promise);
  }

  @Override
  public ChannelFuture writeGoAway(
      ChannelHandlerContext ctx,
      int lastStreamId,
      long errorCode,
      ByteBuf debugData,
      ChannelPromise promise) {
    logger.logGoAway(OUTBOUND, ctx, lastStreamId, errorCode, debugData);
    return super.writeGoAway(ctx, lastStreamId, errorCode, debugData, promise);
  }

  @Override
  public ChannelFuture writeWindowUpdate(
      ChannelHandlerContext ctx, int streamId, int windowSizeIncrement, ChannelPromise promise) {
    logger.logWindowsUpdate(OUTBOUND, ctx, streamId, windowSizeIncrement);
    return super.writeWindowUpdate(ctx, streamId, windowSizeIncrement, promise);
  }

  @Override
  public ChannelFuture writeFrame(
      ChannelHandlerContext ctx,
      byte frameType,
      int streamId,
      Http2Flags flags,
      ByteBuf payload,
      ChannelPromise promise) {
    logger.logUnknownFrame(OUTBOUND, ctx, frameType, streamId, flags, payload);
    return super.writeFrame(ctx, frameType, streamId, flags, payload, promise);
  }
}
