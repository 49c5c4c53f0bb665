package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.FRAME_SIZE_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.AsciiString;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/** The protocol's constants, and a few helpers that any thread may call. */
public final class Http2CodecUtil {
  public static final int CONNECTION_STREAM_ID = 0;
  public static final int HTTP_UPGRADE_STREAM_ID = 1;
  public static final CharSequence HTTP_UPGRADE_SETTINGS_HEADER =
      AsciiString.cached("HTTP2-Settings");
  public static final CharSequence HTTP_UPGRADE_PROTOCOL_NAME = "h2c";
  public static final CharSequence TLS_UPGRADE_PROTOCOL_NAME = "h2";

  public static final int FRAME_HEADER_LENGTH = 9;
  public static final int SETTING_ENTRY_LENGTH = 6;
  public static final int PRIORITY_ENTRY_LENGTH = 5;
  public static final int PING_FRAME_PAYLOAD_LENGTH = 8;
  public static final int MAX_PADDING = 256;
  public static final short MIN_WEIGHT = 1;
  public static final short MAX_WEIGHT = 256;
  public static final short MAX_UNSIGNED_BYTE = 255;
  public static final long MAX_UNSIGNED_INT = 0xffff_ffffL;

  public static final char SETTINGS_HEADER_TABLE_SIZE = 1;
  public static final char SETTINGS_ENABLE_PUSH = 2;
  public static final char SETTINGS_MAX_CONCURRENT_STREAMS = 3;
  public static final char SETTINGS_INITIAL_WINDOW_SIZE = 4;
  public static final char SETTINGS_MAX_FRAME_SIZE = 5;
  public static final char SETTINGS_MAX_HEADER_LIST_SIZE = 6;
  public static final char SETTINGS_ENABLE_CONNECT_PROTOCOL = 8;

  public static final long MIN_HEADER_TABLE_SIZE = 0;
  public static final long MAX_HEADER_TABLE_SIZE = MAX_UNSIGNED_INT;
  public static final long MIN_CONCURRENT_STREAMS = 0;
  public static final long MAX_CONCURRENT_STREAMS = MAX_UNSIGNED_INT;
  public static final int MIN_INITIAL_WINDOW_SIZE = 0;
  public static final int MAX_INITIAL_WINDOW_SIZE = Integer.MAX_VALUE;
  public static final int MAX_FRAME_SIZE_LOWER_BOUND = 1 << 14;
  public static final int MAX_FRAME_SIZE_UPPER_BOUND = (1 << 24) - 1;
  public static final long MIN_HEADER_LIST_SIZE = 0;
  public static final long MAX_HEADER_LIST_SIZE = MAX_UNSIGNED_INT;

  public static final int DEFAULT_WINDOW_SIZE = 65_535;
  public static final short DEFAULT_PRIORITY_WEIGHT = 16;
  public static final int DEFAULT_HEADER_TABLE_SIZE = 4096;
  public static final long DEFAULT_HEADER_LIST_SIZE = 64 << 10;
  public static final int DEFAULT_MAX_FRAME_SIZE = MAX_FRAME_SIZE_LOWER_BOUND;

  /** The least that RFC 9113 advises a peer to allow. */
  public static final int SMALLEST_MAX_CONCURRENT_STREAMS = 100;

  public static final long DEFAULT_GRACEFUL_SHUTDOWN_TIMEOUT_MILLIS = 30_000;
  public static final int DEFAULT_MAX_QUEUED_CONTROL_FRAMES = 10_000;

  static final String PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";

  private Http2CodecUtil() {}

  /** A new buffer with the bytes that start a client's side. The caller releases it. */
  public static ByteBuf connectionPrefaceBuf() {
    return Unpooled.copiedBuffer(PREFACE, US_ASCII);
  }

  /** Whether the readable bytes match the preface for as far as both go. */
  static boolean mayStartWithPreface(ByteBuf in) {
    int length = Math.min(PREFACE.length(), in.readableBytes());
    return PREFACE.startsWith(in.toString(in.readerIndex(), length, ISO_8859_1));
  }

  /** The size of a header block past which the connection is closed, and not just its stream. */
  public static long calculateMaxHeaderListSizeGoAway(long maxHeaderListSize) {
    return maxHeaderListSize + maxHeaderListSize / 4;
  }

  /** Whether this end, a server or not, is the one to open a stream with this id. */
  public static boolean isOutboundStream(boolean server, int streamId) {
    return streamId > 0 && server == (streamId % 2 == 0);
  }

  public static boolean isStreamIdValid(int streamId) {
    return streamId >= 0;
  }

  public static boolean isMaxFrameSizeValid(int size) {
    return size >= MAX_FRAME_SIZE_LOWER_BOUND && size <= MAX_FRAME_SIZE_UPPER_BOUND;
  }

  static int checkedFrameSize(int size) throws Http2Exception {
    if (!isMaxFrameSizeValid(size))
      throw connectionError(FRAME_SIZE_ERROR, "SETTINGS_MAX_FRAME_SIZE cannot be %d", size);
    return size;
  }

  /** The first {@link Http2Exception} among the exception and its causes, if there is one. */
  public static @Nullable Http2Exception getEmbeddedHttp2Exception(@Nullable Throwable cause) {
    while (cause != null && !(cause instanceof Http2Exception)) cause = cause.getCause();
    return (Http2Exception) cause;
  }

  /** The exception's message, as the debug data of a GOAWAY. The caller releases it. */
  public static ByteBuf toByteBuf(ChannelHandlerContext ctx, @Nullable Throwable cause) {
    String message = cause == null ? null : cause.getMessage();
    return message == null ? Unpooled.EMPTY_BUFFER : ByteBufUtil.writeUtf8(ctx.alloc(), message);
  }

  /** Reads 32 bits, and drops the highest. */
  public static int readUnsignedInt(ByteBuf in) {
    return in.readInt() & Integer.MAX_VALUE;
  }

  public static void writeFrameHeader(
      ByteBuf out, int payloadLength, byte type, Http2Flags flags, int streamId) {
    out.writeInt(payloadLength << 8 | (type & 0xff)).writeByte(flags.value()).writeInt(streamId);
  }

  /** How much of a stream's data its own window lets it send now. */
  public static int streamableBytes(StreamByteDistributor.StreamState state) {
    return Math.max(0, (int) Math.min(state.pendingBytes(), state.windowSize()));
  }

  public static void verifyPadding(int padding) {
    Checks.between(padding, 0, MAX_PADDING, "padding");
  }
}
