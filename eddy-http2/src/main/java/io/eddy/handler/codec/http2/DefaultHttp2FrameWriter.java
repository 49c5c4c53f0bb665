package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2CodecUtil.*;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http2.Http2HeadersEncoder.SensitivityDetector;
import io.eddy.internal.flow.Flow;
import io.eddy.util.internal.Checks;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes each frame as one message, and a header block with its CONTINUATION frames too. So code
 * that runs inside a write, such as a change of writability, cannot put a frame in their middle.
 */
public class DefaultHttp2FrameWriter
    implements Http2FrameWriter, Http2FrameSizePolicy, Http2FrameWriter.Configuration {
  private static final int SCRATCH_SIZE = 256;
  private static final int LARGEST_KEPT_SCRATCH = 4096;

  /**
   * Data up to this size is copied behind its frame's header, since that is cheaper than joining.
   */
  private static final int COPY_LIMIT = 1024;

  private final Http2HeadersEncoder headersEncoder;
  private int maxFrameSize = DEFAULT_MAX_FRAME_SIZE;

  /** The frame being built. It is on the heap, and copied by the write. */
  private ByteBuf scratch = Unpooled.buffer(SCRATCH_SIZE);

  public DefaultHttp2FrameWriter() {
    this(new DefaultHttp2HeadersEncoder());
  }

  public DefaultHttp2FrameWriter(SensitivityDetector detector) {
    this(new DefaultHttp2HeadersEncoder(detector));
  }

  public DefaultHttp2FrameWriter(SensitivityDetector detector, boolean ignoreMaxHeaderListSize) {
    this(new DefaultHttp2HeadersEncoder(detector, ignoreMaxHeaderListSize));
  }

  public DefaultHttp2FrameWriter(Http2HeadersEncoder headersEncoder) {
    this.headersEncoder = requireNonNull(headersEncoder, "headersEncoder");
  }

  // Building and sending one frame

  /** Returns the buffer to put the start of the payload in. */
  private ByteBuf begin() {
    if (scratch.capacity() > LARGEST_KEPT_SCRATCH) scratch = Unpooled.buffer(SCRATCH_SIZE);
    return scratch.setIndex(0, FRAME_HEADER_LENGTH);
  }

  private int payloadSoFar() {
    return scratch.writerIndex() - FRAME_HEADER_LENGTH;
  }

  private void setHeader(int at, int length, byte type, int flags, int streamId) {
    scratch.setInt(at, length << 8 | (type & 0xff)).setByte(at + 4, flags).setInt(at + 5, streamId);
  }

  /** Sends what has been built as a frame, whose payload ends with {@code rest}. */
  private ChannelFuture send(
      ChannelHandlerContext ctx,
      byte type,
      int flags,
      int streamId,
      ByteBuf rest,
      ChannelPromise promise) {
    setHeader(0, payloadSoFar() + rest.readableBytes(), type, flags, streamId);
    return sendScratch(ctx, rest, promise);
  }

  private ChannelFuture sendScratch(
      ChannelHandlerContext ctx, ByteBuf rest, ChannelPromise promise) {
    int length = scratch.writerIndex();
    if (Flow.of(ctx.channel()).writeLeading(ctx, scratch.array(), length, rest, promise))
      return promise;
    int copied = rest.readableBytes() <= COPY_LIMIT ? rest.readableBytes() : 0;
    ByteBuf head = ctx.alloc().buffer(length + copied).writeBytes(scratch, 0, length);
    if (copied < rest.readableBytes())
      return ctx.write(ctx.alloc().compositeBuffer(2).addComponents(true, head, rest), promise);
    head.writeBytes(rest, rest.readerIndex(), copied);
    rest.release();
    return ctx.write(head, promise);
  }

  /** A control frame's payload, whose arguments it may refuse. */
  private ChannelFuture control(
      ChannelHandlerContext ctx,
      byte type,
      int flags,
      int streamId,
      ByteBuf rest,
      ChannelPromise promise,
      Consumer<ByteBuf> payload) {
    try {
      Checks.notNegative(streamId, "streamId");
      payload.accept(begin());
      Checks.between(payloadSoFar() + rest.readableBytes(), 0, maxFrameSize, "The frame's length");
    } catch (RuntimeException refused) {
      return Writes.refuse(rest, promise, refused);
    }
    return send(ctx, type, flags, streamId, rest, promise);
  }

  // Data and headers

  @Override
  public ChannelFuture writeData(
      ChannelHandlerContext ctx,
      int streamId,
      ByteBuf data,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    try {
      Checks.positive(streamId, "streamId");
      verifyPadding(padding);
      ByteBufUtil.ensureAccessible(data);
    } catch (RuntimeException refused) {
      return Writes.refuse(data, promise, refused);
    }
    // If an earlier frame fails, the connection is broken and the last one fails too.
    while (data.readableBytes() + (long) padding > maxFrameSize) {
      ByteBuf part = data.readRetainedSlice(Math.min(data.readableBytes(), maxFrameSize));
      begin();
      send(ctx, Http2FrameTypes.DATA, 0, streamId, part, Writes.unobserved(ctx));
    }
    int flags = (endStream ? Http2Flags.END_STREAM : 0) | beginPadded(padding);
    if (padding <= 1) return send(ctx, Http2FrameTypes.DATA, flags, streamId, data, promise);
    scratch.writeBytes(data, data.readerIndex(), data.readableBytes()).writeZero(padding - 1);
    data.release();
    return send(ctx, Http2FrameTypes.DATA, flags, streamId, Unpooled.EMPTY_BUFFER, promise);
  }

  /** Returns the flag for that padding. */
  private int beginPadded(int padding) {
    ByteBuf payload = begin();
    if (padding == 0) return 0;
    payload.writeByte(padding - 1);
    return Http2Flags.PADDED;
  }

  @Override
  public ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    return writeBlock(ctx, streamId, 0, null, headers, padding, endStream, promise);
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
    var priority = new Priority(streamDependency, weight, exclusive);
    return writeBlock(ctx, streamId, 0, priority, headers, padding, endStream, promise);
  }

  @Override
  public ChannelFuture writePushPromise(
      ChannelHandlerContext ctx,
      int streamId,
      int promisedStreamId,
      Http2Headers headers,
      int padding,
      ChannelPromise promise) {
    if (promisedStreamId <= 0)
      return Writes.refuse(
          null, promise, new IllegalArgumentException("promisedStreamId: " + promisedStreamId));
    return writeBlock(ctx, streamId, promisedStreamId, null, headers, padding, false, promise);
  }

  /** Writes a PUSH_PROMISE if {@code promised} is a stream, and otherwise HEADERS. */
  private ChannelFuture writeBlock(
      ChannelHandlerContext ctx,
      int streamId,
      int promised,
      @Nullable Priority priority,
      Http2Headers headers,
      int padding,
      boolean endStream,
      ChannelPromise promise) {
    // Once the block is in the table, it must be sent.
    if (!promise.setUncancellable()) return promise;
    int flags =
        (endStream ? Http2Flags.END_STREAM : 0) | (priority == null ? 0 : Http2Flags.PRIORITY);
    try {
      Checks.positive(streamId, "streamId");
      verifyPadding(padding);
      flags |= beginPadded(padding);
      if (promised > 0) scratch.writeInt(promised);
      if (priority != null) priority.writeTo(scratch);
      headersEncoder.encodeHeaders(promised > 0 ? promised : streamId, headers, scratch);
    } catch (Http2Exception | RuntimeException refused) {
      return Writes.refuse(null, promise, refused);
    }
    int trailing = Math.max(0, padding - 1);
    int inFirst = Math.min(payloadSoFar(), maxFrameSize - trailing);
    ByteBuf rest =
        inFirst == payloadSoFar()
            ? Unpooled.EMPTY_BUFFER
            : scratch.copy(FRAME_HEADER_LENGTH + inFirst, payloadSoFar() - inFirst);
    scratch.writerIndex(FRAME_HEADER_LENGTH + inFirst);
    if (trailing > 0) scratch.writeZero(trailing);
    byte type = promised > 0 ? Http2FrameTypes.PUSH_PROMISE : Http2FrameTypes.HEADERS;
    setHeader(0, payloadSoFar(), type, flags | endOfBlock(rest), streamId);
    if (rest.isReadable()) appendContinuations(streamId, rest);
    return sendScratch(ctx, Unpooled.EMPTY_BUFFER, promise);
  }

  private void appendContinuations(int streamId, ByteBuf rest) {
    while (rest.isReadable()) {
      int at = scratch.writerIndex();
      int length = Math.min(rest.readableBytes(), maxFrameSize);
      scratch.writeZero(FRAME_HEADER_LENGTH).writeBytes(rest, length);
      setHeader(at, length, Http2FrameTypes.CONTINUATION, endOfBlock(rest), streamId);
    }
    rest.release();
  }

  private static int endOfBlock(ByteBuf rest) {
    return rest.isReadable() ? 0 : Http2Flags.END_HEADERS;
  }

  // Control frames

  @Override
  public ChannelFuture writePriority(
      ChannelHandlerContext ctx,
      int streamId,
      int streamDependency,
      short weight,
      boolean exclusive,
      ChannelPromise promise) {
    return control(
        ctx,
        Http2FrameTypes.PRIORITY,
        0,
        streamId,
        Unpooled.EMPTY_BUFFER,
        promise,
        payload -> {
          Checks.positive(streamId, "streamId");
          new Priority(streamDependency, weight, exclusive).writeTo(payload);
        });
  }

  @Override
  public ChannelFuture writeRstStream(
      ChannelHandlerContext ctx, int streamId, long errorCode, ChannelPromise promise) {
    return control(
        ctx,
        Http2FrameTypes.RST_STREAM,
        0,
        streamId,
        Unpooled.EMPTY_BUFFER,
        promise,
        payload -> {
          Checks.positive(streamId, "streamId");
          payload.writeInt(checkedCode(errorCode));
        });
  }

  private static int checkedCode(long errorCode) {
    if (errorCode < 0 || errorCode > MAX_UNSIGNED_INT)
      throw new IllegalArgumentException("errorCode: " + errorCode + " (expected: 32 bits)");
    return (int) errorCode;
  }

  @Override
  public ChannelFuture writeSettings(
      ChannelHandlerContext ctx, Http2Settings settings, ChannelPromise promise) {
    return control(
        ctx, Http2FrameTypes.SETTINGS, 0, 0, Unpooled.EMPTY_BUFFER, promise, settings::writeTo);
  }

  @Override
  public ChannelFuture writeSettingsAck(ChannelHandlerContext ctx, ChannelPromise promise) {
    begin();
    return send(ctx, Http2FrameTypes.SETTINGS, Http2Flags.ACK, 0, Unpooled.EMPTY_BUFFER, promise);
  }

  @Override
  public ChannelFuture writePing(
      ChannelHandlerContext ctx, boolean ack, long data, ChannelPromise promise) {
    begin().writeLong(data);
    return send(
        ctx, Http2FrameTypes.PING, ack ? Http2Flags.ACK : 0, 0, Unpooled.EMPTY_BUFFER, promise);
  }

  /** Debug data that does not fit the frame is cut short. */
  @Override
  public ChannelFuture writeGoAway(
      ChannelHandlerContext ctx,
      int lastStreamId,
      long errorCode,
      ByteBuf debugData,
      ChannelPromise promise) {
    int length = Math.min(debugData.readableBytes(), maxFrameSize - 2 * Integer.BYTES);
    return control(
        ctx,
        Http2FrameTypes.GO_AWAY,
        0,
        0,
        debugData.slice(debugData.readerIndex(), length),
        promise,
        payload ->
            payload
                .writeInt(Checks.notNegative(lastStreamId, "lastStreamId"))
                .writeInt(checkedCode(errorCode)));
  }

  @Override
  public ChannelFuture writeWindowUpdate(
      ChannelHandlerContext ctx, int streamId, int windowSizeIncrement, ChannelPromise promise) {
    return control(
        ctx,
        Http2FrameTypes.WINDOW_UPDATE,
        0,
        streamId,
        Unpooled.EMPTY_BUFFER,
        promise,
        payload ->
            payload.writeInt(Checks.notNegative(windowSizeIncrement, "windowSizeIncrement")));
  }

  @Override
  public ChannelFuture writeFrame(
      ChannelHandlerContext ctx,
      byte frameType,
      int streamId,
      Http2Flags flags,
      ByteBuf payload,
      ChannelPromise promise) {
    return control(ctx, frameType, flags.value(), streamId, payload, promise, _ -> {});
  }

  @Override
  public Configuration configuration() {
    return this;
  }

  @Override
  public Http2HeadersEncoder.Configuration headersConfiguration() {
    return headersEncoder.configuration();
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

  /** It holds nothing that needs freeing. */
  @Override
  public void close() {}
}
