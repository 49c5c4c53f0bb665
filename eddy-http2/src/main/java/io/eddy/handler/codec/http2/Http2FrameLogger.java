package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.ChannelHandlerAdapter;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.logging.LogLevel;
import io.eddy.util.internal.Log;

/**
 * Logs frames through {@link System.Logger}, with the first 64 bytes of their data. Give it to a
 * builder; as a handler it does nothing. Any thread may call it, and it only looks at buffers.
 */
public class Http2FrameLogger extends ChannelHandlerAdapter {
  /** Whether a frame is read or written. */
  public enum Direction {
    INBOUND,
    OUTBOUND
  }

  private static final int BYTES_SHOWN = 64;

  private final System.Logger logger;
  private final System.Logger.Level level;

  public Http2FrameLogger(LogLevel level) {
    this(level, Http2FrameLogger.class);
  }

  public Http2FrameLogger(LogLevel level, Class<?> owner) {
    this(level, owner.getName());
  }

  public Http2FrameLogger(LogLevel level, String name) {
    this.level =
        level == LogLevel.WARN
            ? System.Logger.Level.WARNING
            : System.Logger.Level.valueOf(level.name());
    logger = Log.logger(name);
  }

  public boolean isEnabled() {
    return logger.isLoggable(level);
  }

  /** {@code names} has a word for each value. */
  private void log(
      Direction direction,
      ChannelHandlerContext ctx,
      String frame,
      String names,
      Object... values) {
    if (!isEnabled()) return;
    var line =
        new StringBuilder()
            .append(ctx.channel())
            .append(' ')
            .append(direction)
            .append(' ')
            .append(frame)
            .append(':');
    String[] words = names.split(" ", -1);
    for (int i = 0; i < values.length; i++)
      line.append(' ').append(words[i]).append('=').append(show(values[i]));
    logger.log(level, line.toString());
  }

  private static String show(Object value) {
    if (!(value instanceof ByteBuf bytes)) return value.toString().replaceAll("\\p{Cc}", "?");
    int length = bytes.readableBytes();
    String start = ByteBufUtil.hexDump(bytes, bytes.readerIndex(), Math.min(length, BYTES_SHOWN));
    return start + (length > BYTES_SHOWN ? "..." : "") + " length=" + length;
  }

  public void logData(
      Direction direction,
      ChannelHandlerContext ctx,
      int streamId,
      ByteBuf data,
      int padding,
      boolean endOfStream) {
    log(
        direction,
        ctx,
        "DATA",
        "streamId data padding endOfStream",
        streamId,
        data,
        padding,
        endOfStream);
  }

  public void logHeaders(
      Direction direction,
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endOfStream) {
    log(
        direction,
        ctx,
        "HEADERS",
        "streamId headers padding endOfStream",
        streamId,
        headers,
        padding,
        endOfStream);
  }

  public void logHeaders(
      Direction direction,
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int streamDependency,
      short weight,
      boolean exclusive,
      int padding,
      boolean endOfStream) {
    log(
        direction,
        ctx,
        "HEADERS",
        "streamId headers streamDependency weight exclusive padding endOfStream",
        streamId,
        headers,
        streamDependency,
        weight,
        exclusive,
        padding,
        endOfStream);
  }

  public void logPriority(
      Direction direction,
      ChannelHandlerContext ctx,
      int streamId,
      int streamDependency,
      short weight,
      boolean exclusive) {
    log(
        direction,
        ctx,
        "PRIORITY",
        "streamId streamDependency weight exclusive",
        streamId,
        streamDependency,
        weight,
        exclusive);
  }

  public void logRstStream(
      Direction direction, ChannelHandlerContext ctx, int streamId, long errorCode) {
    log(direction, ctx, "RST_STREAM", "streamId errorCode", streamId, errorCode);
  }

  public void logSettingsAck(Direction direction, ChannelHandlerContext ctx) {
    log(direction, ctx, "SETTINGS ack", "");
  }

  public void logSettings(Direction direction, ChannelHandlerContext ctx, Http2Settings settings) {
    log(direction, ctx, "SETTINGS", "settings", settings);
  }

  public void logPing(Direction direction, ChannelHandlerContext ctx, long data) {
    log(direction, ctx, "PING", "data", data);
  }

  public void logPingAck(Direction direction, ChannelHandlerContext ctx, long data) {
    log(direction, ctx, "PING ack", "data", data);
  }

  public void logPushPromise(
      Direction direction,
      ChannelHandlerContext ctx,
      int streamId,
      int promisedStreamId,
      Http2Headers headers,
      int padding) {
    log(
        direction,
        ctx,
        "PUSH_PROMISE",
        "streamId promisedStreamId headers padding",
        streamId,
        promisedStreamId,
        headers,
        padding);
  }

  public void logGoAway(
      Direction direction,
      ChannelHandlerContext ctx,
      int lastStreamId,
      long errorCode,
      ByteBuf debugData) {
    log(
        direction,
        ctx,
        "GO_AWAY",
        "lastStreamId errorCode debugData",
        lastStreamId,
        errorCode,
        debugData);
  }

  public void logWindowsUpdate(
      Direction direction, ChannelHandlerContext ctx, int streamId, int windowSizeIncrement) {
    log(
        direction,
        ctx,
        "WINDOW_UPDATE",
        "streamId windowSizeIncrement",
        streamId,
        windowSizeIncrement);
  }

  public void logUnknownFrame(
      Direction direction,
      ChannelHandlerContext ctx,
      byte frameType,
      int streamId,
      Http2Flags flags,
      ByteBuf payload) {
    log(
        direction,
        ctx,
        "UNKNOWN",
        "frameType streamId flags payload",
        frameType,
        streamId,
        flags,
        payload);
  }
}
