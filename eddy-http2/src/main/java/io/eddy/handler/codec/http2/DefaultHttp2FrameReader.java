package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2CodecUtil.*;
import static io.eddy.handler.codec.http2.Http2Error.ENHANCE_YOUR_CALM;
import static io.eddy.handler.codec.http2.Http2Error.FRAME_SIZE_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/** Reads frames in place: a listener sees a slice of the input, and no data is copied. */
public class DefaultHttp2FrameReader
    implements Http2FrameReader, Http2FrameSizePolicy, Http2FrameReader.Configuration {
  static final int DEFAULT_SMALL_CONTINUATIONS = 16;

  /** A sender that has more to come fills its frames, so one under this length is small. */
  private static final int SMALL_CONTINUATION = DEFAULT_MAX_FRAME_SIZE / 2;

  private final Http2HeadersDecoder headersDecoder;
  private final int mostSmallContinuations;
  private int maxFrameSize = DEFAULT_MAX_FRAME_SIZE;
  private boolean closed;

  public DefaultHttp2FrameReader() {
    this(true);
  }

  public DefaultHttp2FrameReader(boolean validateHeaders) {
    this(new DefaultHttp2HeadersDecoder(validateHeaders));
  }

  public DefaultHttp2FrameReader(Http2HeadersDecoder headersDecoder) {
    this(headersDecoder, DEFAULT_SMALL_CONTINUATIONS);
  }

  /** A header block may have this many short CONTINUATION frames before its last; 0 is any. */
  public DefaultHttp2FrameReader(Http2HeadersDecoder headersDecoder, int maxSmallContinuations) {
    this.headersDecoder = requireNonNull(headersDecoder, "headersDecoder");
    mostSmallContinuations = Checks.notNegative(maxSmallContinuations, "maxSmallContinuations");
  }

  @Override
  public void readFrame(ChannelHandlerContext ctx, ByteBuf input, Http2FrameListener listener)
      throws Http2Exception {
    while (!closed) {
      int start = input.readerIndex();
      if (input.readableBytes() < FRAME_HEADER_LENGTH) return;
      int length = lengthAt(input, start);
      int end = start + FRAME_HEADER_LENGTH + length;
      if (end > input.writerIndex()) return;
      byte type = input.getByte(start + 3);
      short flags = input.getUnsignedByte(start + 4);
      int streamId = input.getInt(start + 5) & Integer.MAX_VALUE;
      boolean hasBlock = type == Http2FrameTypes.HEADERS || type == Http2FrameTypes.PUSH_PROMISE;
      boolean continues = hasBlock && (flags & Http2Flags.END_HEADERS) == 0;
      int last = continues ? endOfContinuations(input, end, streamId, length) : end;
      if (last < 0) return;
      ByteBuf payload = input.slice(end - length, length);
      ByteBuf continuations = continues ? input.slice(end, last - end) : null;
      input.readerIndex(last);
      if (hasBlock) readHeaders(ctx, type, flags, streamId, payload, continuations, listener);
      else if (type == Http2FrameTypes.DATA) readData(ctx, flags, streamId, payload, listener);
      else readControl(ctx, type, flags, streamId, payload, listener);
    }
    input.skipBytes(input.readableBytes());
  }

  private int lengthAt(ByteBuf input, int start) throws Http2Exception {
    int length = input.getUnsignedMedium(start);
    if (length > maxFrameSize)
      throw connectionError(
          FRAME_SIZE_ERROR,
          "A frame of %d bytes exceeds SETTINGS_MAX_FRAME_SIZE, %d",
          length,
          maxFrameSize);
    return length;
  }

  /** Returns where the block's last frame ends, or -1 if that has yet to arrive. */
  private int endOfContinuations(ByteBuf input, int at, int streamId, long blockSize)
      throws Http2Exception {
    for (int small = 0; input.writerIndex() - at >= FRAME_HEADER_LENGTH; ) {
      if (input.getByte(at + 3) != Http2FrameTypes.CONTINUATION
          || (input.getInt(at + 5) & Integer.MAX_VALUE) != streamId)
        throw connectionError(PROTOCOL_ERROR, "Another frame interrupts a header block");
      int length = lengthAt(input, at);
      blockSize += Math.max(length, FRAME_HEADER_LENGTH); // So that empty frames end too.
      checkBlockSize(blockSize);
      boolean isLast = (input.getByte(at + 4) & Http2Flags.END_HEADERS) != 0;
      if (!isLast && length < SMALL_CONTINUATION) small++;
      if (small > mostSmallContinuations && mostSmallContinuations > 0)
        throw connectionError(
            ENHANCE_YOUR_CALM,
            "A header block has more than %d small CONTINUATION frames",
            mostSmallContinuations);
      at += FRAME_HEADER_LENGTH + length;
      if (isLast) return at <= input.writerIndex() ? at : -1;
    }
    return -1;
  }

  private void checkBlockSize(long size) throws Http2Exception {
    long most = headersConfiguration().maxHeaderListSizeGoAway();
    if (size > most)
      throw connectionError(
          ENHANCE_YOUR_CALM,
          "A header block exceeds %d bytes, well past SETTINGS_MAX_HEADER_LIST_SIZE",
          most);
  }

  private static void readData(
      ChannelHandlerContext ctx,
      short flags,
      int streamId,
      ByteBuf payload,
      Http2FrameListener listener)
      throws Http2Exception {
    expectStream("DATA", streamId, true);
    int padding = removePadding(flags, payload, 0);
    listener.onDataRead(
        ctx, streamId, padding == 0 ? payload : payload.slice(), padding, endsStream(flags));
  }

  private void readHeaders(
      ChannelHandlerContext ctx,
      byte type,
      short flags,
      int streamId,
      ByteBuf payload,
      @Nullable ByteBuf continuations,
      Http2FrameListener listener)
      throws Http2Exception {
    expectStream("A header block", streamId, true);
    if (type == Http2FrameTypes.PUSH_PROMISE) {
      int padding = removePadding(flags, payload, Integer.BYTES);
      int promised = readUnsignedInt(payload);
      listener.onPushPromiseRead(
          ctx, streamId, promised, decode(promised, payload, continuations), padding);
    } else if ((flags & Http2Flags.PRIORITY) == 0) {
      int padding = removePadding(flags, payload, 0);
      listener.onHeadersRead(
          ctx, streamId, decode(streamId, payload, continuations), padding, endsStream(flags));
    } else {
      int padding = removePadding(flags, payload, PRIORITY_ENTRY_LENGTH);
      Priority priority = Priority.read(streamId, payload);
      Http2Headers headers = decode(streamId, payload, continuations);
      listener.onHeadersRead(
          ctx,
          streamId,
          headers,
          priority.dependency(),
          priority.weight(),
          priority.exclusive(),
          padding,
          endsStream(flags));
    }
  }

  private Http2Headers decode(int streamId, ByteBuf first, @Nullable ByteBuf continuations)
      throws Http2Exception {
    checkBlockSize(first.readableBytes());
    if (continuations == null) return headersDecoder.decodeHeaders(streamId, first);
    ByteBuf block = Unpooled.buffer(first.readableBytes() + continuations.readableBytes());
    try {
      block.writeBytes(first);
      while (continuations.isReadable()) {
        int length = continuations.readUnsignedMedium();
        block.writeBytes(continuations.skipBytes(FRAME_HEADER_LENGTH - 3), length);
      }
      return headersDecoder.decodeHeaders(streamId, block);
    } finally {
      block.release();
    }
  }

  private static void readControl(
      ChannelHandlerContext ctx,
      byte type,
      short flags,
      int streamId,
      ByteBuf payload,
      Http2FrameListener listener)
      throws Http2Exception {
    boolean isAck = (flags & Http2Flags.ACK) != 0;
    switch (type) {
      case Http2FrameTypes.PRIORITY -> {
        expectStream("PRIORITY", streamId, true);
        expectLength("PRIORITY", payload, PRIORITY_ENTRY_LENGTH);
        Priority priority = Priority.read(streamId, payload);
        listener.onPriorityRead(
            ctx, streamId, priority.dependency(), priority.weight(), priority.exclusive());
      }
      case Http2FrameTypes.RST_STREAM -> {
        expectStream("RST_STREAM", streamId, true);
        expectLength("RST_STREAM", payload, Integer.BYTES);
        listener.onRstStreamRead(ctx, streamId, payload.readUnsignedInt());
      }
      case Http2FrameTypes.SETTINGS -> {
        expectStream("SETTINGS", streamId, false);
        if (isAck) expectLength("A SETTINGS acknowledgement", payload, 0);
        if (isAck) listener.onSettingsAckRead(ctx);
        else listener.onSettingsRead(ctx, Http2Settings.parse(payload));
      }
      case Http2FrameTypes.PING -> {
        expectStream("PING", streamId, false);
        expectLength("PING", payload, PING_FRAME_PAYLOAD_LENGTH);
        if (isAck) listener.onPingAckRead(ctx, payload.readLong());
        else listener.onPingRead(ctx, payload.readLong());
      }
      case Http2FrameTypes.GO_AWAY -> {
        expectStream("GOAWAY", streamId, false);
        if (payload.readableBytes() < 2 * Integer.BYTES)
          throw connectionError(FRAME_SIZE_ERROR, "GOAWAY has fewer than 8 bytes");
        listener.onGoAwayRead(
            ctx, readUnsignedInt(payload), payload.readUnsignedInt(), payload.slice());
      }
      case Http2FrameTypes.WINDOW_UPDATE -> {
        expectLength("WINDOW_UPDATE", payload, Integer.BYTES);
        listener.onWindowUpdateRead(ctx, streamId, readUnsignedInt(payload));
      }
      case Http2FrameTypes.CONTINUATION ->
          throw connectionError(PROTOCOL_ERROR, "CONTINUATION follows no unfinished header block");
      default -> listener.onUnknownFrame(ctx, type, streamId, new Http2Flags(flags), payload);
    }
  }

  private static boolean endsStream(short flags) {
    return (flags & Http2Flags.END_STREAM) != 0;
  }

  /** Narrows the payload to its content, which starts with {@code fixed} bytes of other fields. */
  private static int removePadding(short flags, ByteBuf payload, int fixed) throws Http2Exception {
    int lengthField = (flags & Http2Flags.PADDED) != 0 ? 1 : 0;
    if (payload.readableBytes() < lengthField + fixed)
      throw connectionError(FRAME_SIZE_ERROR, "A frame is too short for its flags");
    if (lengthField == 0) return 0;
    int trailing = payload.readUnsignedByte();
    if (trailing > payload.readableBytes() - fixed)
      throw connectionError(PROTOCOL_ERROR, "A frame's padding is longer than its payload");
    payload.writerIndex(payload.writerIndex() - trailing);
    return trailing + 1;
  }

  private static void expectStream(String frame, int streamId, boolean needsOne)
      throws Http2Exception {
    if ((streamId != 0) != needsOne)
      throw connectionError(PROTOCOL_ERROR, "%s cannot be on stream %d", frame, streamId);
  }

  private static void expectLength(String frame, ByteBuf payload, int length)
      throws Http2Exception {
    if (payload.readableBytes() != length)
      throw connectionError(
          FRAME_SIZE_ERROR, "%s has %d bytes, not %d", frame, payload.readableBytes(), length);
  }

  @Override
  public Configuration configuration() {
    return this;
  }

  @Override
  public Http2HeadersDecoder.Configuration headersConfiguration() {
    return headersDecoder.configuration();
  }

  @Override
  public Http2FrameSizePolicy frameSizePolicy() {
    return this;
  }

  @Override
  public void maxFrameSize(int max) throws Http2Exception {
    maxFrameSize = checkedFrameSize(max);
  }

  @Override
  public int maxFrameSize() {
    return maxFrameSize;
  }

  /** From here on it discards its input, even the rest of what it is reading. */
  @Override
  public void close() {
    closed = true;
  }
}
