package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2CodecUtil.*;
import static io.eddy.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.NO_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandler;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.ByteToMessageDecoder;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http2.Http2Exception.CompositeStreamException;
import io.eddy.handler.codec.http2.Http2Exception.HeaderListSizeException;
import io.eddy.handler.codec.http2.Http2Exception.ShutdownHint;
import io.eddy.handler.codec.http2.Http2Exception.StreamException;
import io.eddy.internal.flow.Flow;
import io.eddy.util.internal.Checks;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs one HTTP/2 connection: the prefaces, errors and closing. Frames come to the decoder's
 * listener, and are written through {@link #encoder}. Flush the channel, or call {@link #flush}, to
 * send data; a flush of this handler's own context would pass it by. It flushes after every read.
 */
public class Http2ConnectionHandler extends ByteToMessageDecoder
    implements Http2LifecycleManager, ChannelOutboundHandler {
  private enum Input {
    PREFACE,
    FIRST_FRAME,
    FRAMES,
    DISCARDED
  }

  final PeerLimits limits = new PeerLimits();
  final UnsentData unsent;

  /** The decoder knows, since the connection keeps no trace of a stream that was refused. */
  IntPredicate isIdle = _ -> false;

  private final Http2ConnectionDecoder decoder;
  private final Http2ConnectionEncoder encoder;
  private final Http2Settings initialSettings;
  private final boolean closesWithoutGoAway;
  private final boolean flushesPreface;
  private final List<GracefulClose> closes = new ArrayList<>(0);
  private long gracefulMillis;
  private Input input;
  private boolean prefaceSent;
  private boolean prefaceEventOwed;
  private boolean ended;

  protected Http2ConnectionHandler(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings initialSettings) {
    this(decoder, encoder, initialSettings, false);
  }

  protected Http2ConnectionHandler(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings initialSettings,
      boolean decoupleCloseAndGoAway) {
    this(decoder, encoder, initialSettings, decoupleCloseAndGoAway, true);
  }

  @SuppressWarnings("this-escape")
  protected Http2ConnectionHandler(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings initialSettings,
      boolean decoupleCloseAndGoAway,
      boolean flushPreface) {
    this.decoder = requireNonNull(decoder, "decoder");
    this.encoder = requireNonNull(encoder, "encoder");
    this.initialSettings = requireNonNull(initialSettings, "initialSettings");
    if (encoder.connection() != decoder.connection())
      throw new IllegalArgumentException("The encoder and the decoder have different connections");
    closesWithoutGoAway = decoupleCloseAndGoAway;
    flushesPreface = flushPreface;
    input = encoder.connection().isServer() ? Input.PREFACE : Input.FIRST_FRAME;
    unsent = new UnsentData(this);
  }

  public Http2Connection connection() {
    return encoder.connection();
  }

  public Http2ConnectionDecoder decoder() {
    return decoder;
  }

  public Http2ConnectionEncoder encoder() {
    return encoder;
  }

  protected Http2FrameWriter frameWriter() {
    return encoder().frameWriter();
  }

  public long gracefulShutdownTimeoutMillis() {
    return gracefulMillis;
  }

  /**
   * How long a close waits for open streams; -1 is without end. With 0 it waits only for the data
   * that has been written, for as long as the peer keeps taking it.
   */
  public void gracefulShutdownTimeoutMillis(long millis) {
    gracefulMillis =
        millis == -1 ? millis : Checks.notNegative(millis, "gracefulShutdownTimeoutMillis");
  }

  // Starting

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    encoder.lifecycleManager(this);
    decoder.lifecycleManager(this);
    encoder.flowController().channelHandlerContext(ctx);
    decoder.flowController().channelHandlerContext(ctx);
    Flow.of(ctx.channel()).beforeOutputEnds(ctx, () -> writePending(ctx));
    if (ctx.executor() == ctx.channel().eventLoop())
      Flow.of(ctx.channel()).beforeShutdown(then -> closeAfter(ctx, 0, true, then));
    sendPreface(ctx);
    // The handlers that wait for the event may be added right after this one.
    if (prefaceEventOwed) ctx.executor().execute(() -> announcePreface(ctx));
  }

  private void announcePreface(ChannelHandlerContext ctx) {
    if (!prefaceEventOwed || ended) return;
    prefaceEventOwed = false;
    try {
      userEventTriggered(ctx, Http2ConnectionPrefaceAndSettingsFrameWrittenEvent.INSTANCE);
    } catch (Exception failure) {
      ctx.fireExceptionCaught(failure);
    }
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) throws Exception {
    sendPreface(ctx);
    announcePreface(ctx);
    super.channelActive(ctx);
  }

  private void sendPreface(ChannelHandlerContext ctx) throws Exception {
    if (prefaceSent || !ctx.channel().isActive()) return;
    prefaceSent = true;
    Http2Connection.Endpoint<?> peer = connection().remote();
    if (peer.maxActiveStreams() == Integer.MAX_VALUE)
      peer.maxActiveStreams(PeerLimits.streamsBeforeAcknowledgement(initialSettings));
    if (!connection().isServer()) ctx.write(connectionPrefaceBuf(), Writes.unobserved(ctx));
    encoder
        .writeSettings(ctx, initialSettings, Writes.unobserved(ctx))
        .addListener(written -> {
          Throwable cause = written.cause();
          if (cause != null) onError(ctx, true, cause);
        });
    prefaceWritten(initialSettings);
    prefaceEventOwed = !connection().isServer();
    if (flushesPreface) ctx.flush();
  }

  void prefaceWritten(Http2Settings settings) throws Http2Exception {}

  /** Opens stream 1 for the response to the request that asked for the upgrade. */
  public void onHttpClientUpgrade() throws Http2Exception {
    checkUpgrade(false);
    var stream = (ConnectionStream) connection().local().createStream(HTTP_UPGRADE_STREAM_ID, true);
    stream.mayOmitBody = true;
    stream.headersSent(false);
  }

  /** Opens stream 1 for the request that asked for the upgrade, which had these settings. */
  public void onHttpServerUpgrade(Http2Settings settings) throws Http2Exception {
    checkUpgrade(true);
    encoder.remoteSettings(settings);
    connection().remote().createStream(HTTP_UPGRADE_STREAM_ID, true).headersReceived(false);
  }

  private void checkUpgrade(boolean asServer) throws Http2Exception {
    if (connection().isServer() != asServer || !prefaceSent || decoder.prefaceReceived())
      throw connectionError(
          PROTOCOL_ERROR,
          "An upgrade needs a %s handler that is in the pipeline, and has read nothing",
          asServer ? "server's" : "client's");
  }

  // Reading

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    Flow flow = Flow.of(ctx.channel());
    flow.beginBatch();
    try {
      if (input != Input.FRAMES && !readStart(ctx, in)) return;
      decoder.decodeFrame(ctx, in, out);
      if (in.readableBytes() >= FRAME_HEADER_LENGTH)
        awaitReadableBytes(FRAME_HEADER_LENGTH + in.getUnsignedMedium(in.readerIndex()));
    } catch (Throwable failure) {
      onError(ctx, false, failure);
    } finally {
      flow.endBatch();
    }
  }

  /** Returns whether frames come next. */
  private boolean readStart(ChannelHandlerContext ctx, ByteBuf in) throws Exception {
    if (input == Input.DISCARDED) {
      in.skipBytes(in.readableBytes());
      return false;
    }
    sendPreface(ctx);
    announcePreface(ctx);
    if (input == Input.PREFACE) {
      if (!mayStartWithPreface(in)) throw notHttp2(in, "the HTTP/2 preface");
      if (in.readableBytes() < PREFACE.length()) return false;
      in.skipBytes(PREFACE.length());
      input = Input.FIRST_FRAME;
    }
    if (in.readableBytes() < FRAME_HEADER_LENGTH) return false;
    int at = in.readerIndex();
    if (in.getByte(at + 3) != Http2FrameTypes.SETTINGS
        || (in.getByte(at + 4) & Http2Flags.ACK) != 0) throw notHttp2(in, "SETTINGS");
    input = Input.FRAMES;
    return true;
  }

  private static Http2Exception notHttp2(ByteBuf in, String expected) {
    String start = in.toString(in.readerIndex(), Math.min(in.readableBytes(), 1024), ISO_8859_1);
    String found =
        start.contains("HTTP/1.")
            ? "HTTP/1.x"
            : "0x" + ByteBufUtil.hexDump(in, in.readerIndex(), Math.min(in.readableBytes(), 16));
    return connectionError(
        PROTOCOL_ERROR, "The peer started with %s, and not with %s", found, expected);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    try {
      super.channelReadComplete(ctx);
    } finally {
      flush(ctx);
    }
  }

  // Writing

  @Override
  public void flush(ChannelHandlerContext ctx) {
    writePending(ctx);
    unsent.chargeWaiting(ctx);
    ctx.flush();
    checkCloses();
  }

  private void writePending(ChannelHandlerContext ctx) {
    // After an upgrade data waits for the preface, as curl takes only 32 KiB along with the 101.
    if (input == Input.PREFACE) return;
    try {
      encoder.flowController().writePendingBytes();
    } catch (Throwable failure) {
      onError(ctx, true, failure);
    }
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ctx) throws Exception {
    try {
      encoder.flowController().channelWritabilityChanged();
      if (ctx.channel().isWritable()) flush(ctx);
    } finally {
      super.channelWritabilityChanged(ctx);
    }
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    ctx.write(message, promise);
  }

  @Override
  public void read(ChannelHandlerContext ctx) throws Exception {
    ctx.read();
  }

  @Override
  public void bind(ChannelHandlerContext ctx, SocketAddress local, ChannelPromise promise)
      throws Exception {
    ctx.bind(local, promise);
  }

  @Override
  public void connect(
      ChannelHandlerContext ctx,
      SocketAddress remote,
      @Nullable SocketAddress local,
      ChannelPromise promise)
      throws Exception {
    ctx.connect(remote, local, promise);
  }

  @Override
  public void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    ctx.disconnect(promise);
  }

  @Override
  public void deregister(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    ctx.deregister(promise);
  }

  // Ending streams

  @Override
  public void closeStreamLocal(Http2Stream stream, ChannelFuture future) {
    if (stream.state().remoteSideOpen()) stream.closeLocalSide();
    else closeStream(stream, future);
  }

  @Override
  public void closeStreamRemote(Http2Stream stream, ChannelFuture future) {
    if (stream.state().localSideOpen()) stream.closeRemoteSide();
    else closeStream(stream, future);
  }

  @Override
  public void closeStream(Http2Stream stream, ChannelFuture future) {
    stream.close();
    checkCloses();
  }

  @Override
  public ChannelFuture resetStream(
      ChannelHandlerContext ctx, int streamId, long errorCode, ChannelPromise promise) {
    Http2Stream stream = connection().stream(streamId);
    Http2Connection.Endpoint<?> local = connection().local();
    // Resetting a stream that the peer has not heard of would be an error of the whole connection.
    // One of ours that has gone either was never heard of, or is closed for the peer too.
    if (stream == null && (local.isValidStreamId(streamId) || isIdle.test(streamId)))
      return promise.setSuccess();
    if (stream == null || streamId == 0)
      return frameWriter().writeRstStream(ctx, streamId, errorCode, promise);
    if (!stream.isResetSent() && encoder.flowController().hasFlowControlled(stream))
      writePending(ctx);
    boolean isUnknownToPeer =
        local.created(stream)
            && !stream.isHeadersSent()
            && !((ConnectionStream) stream).wasPromised;
    // A frame past the end of a stream is owed its error, even if the answer has just closed it.
    boolean isOver =
        stream.state() == Http2Stream.State.CLOSED && errorCode != Http2Error.STREAM_CLOSED.code();
    boolean isNeedless = isUnknownToPeer || stream.isResetSent() || isOver;
    stream.resetSent();
    if (!isNeedless) frameWriter().writeRstStream(ctx, streamId, errorCode, promise);
    closeStream(stream, promise);
    if (isNeedless) promise.trySuccess();
    return promise;
  }

  // Errors

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    if (getEmbeddedHttp2Exception(cause) != null) onError(ctx, false, cause);
    else super.exceptionCaught(ctx, cause);
  }

  @Override
  public void onError(ChannelHandlerContext ctx, boolean outbound, Throwable cause) {
    switch (getEmbeddedHttp2Exception(cause)) {
      case StreamException error -> onStreamError(ctx, outbound, cause, error);
      case CompositeStreamException errors ->
          errors.forEach(error -> onStreamError(ctx, outbound, cause, error));
      case Http2Exception error -> onConnectionError(ctx, outbound, cause, error);
      case null -> onConnectionError(ctx, outbound, cause, null);
    }
    ctx.flush();
  }

  /** Sends GOAWAY and closes. {@code error} is null if the cause is no HTTP/2 error. */
  protected void onConnectionError(
      ChannelHandlerContext ctx,
      boolean outbound,
      Throwable cause,
      @Nullable Http2Exception error) {
    if (error != null && error.shutdownHint() == ShutdownHint.GRACEFUL_SHUTDOWN) {
      closeAfter(ctx, gracefulMillis, true, () -> ctx.close());
      return;
    }
    input = Input.DISCARDED;
    decoder.close();
    // The message of a program's own exception is not the peer's business.
    Http2Error code = error == null ? INTERNAL_ERROR : error.error();
    if (ctx.channel().isActive())
      goAway(ctx, lastPeerStream(), code.code(), toByteBuf(ctx, error), Writes.unobserved(ctx));
    ctx.close();
  }

  private int lastPeerStream() {
    Http2Connection.Endpoint<?> peer = connection().remote();
    int last = peer.lastStreamCreated();
    return connection().goAwaySent() ? Math.min(last, peer.lastStreamKnownByPeer()) : last;
  }

  /** Resets the stream. A request whose headers are too large is first answered with a 431. */
  protected void onStreamError(
      ChannelHandlerContext ctx, boolean outbound, Throwable cause, StreamException error) {
    int id = error.streamId();
    if (outbound && connection().stream(id) == null) return;
    if (!outbound && !countProvokedReset(ctx)) return;
    try {
      boolean answered =
          error instanceof HeaderListSizeException size
              && size.duringDecode()
              && answerTooLarge(ctx, id);
      Http2Error code = answered ? NO_ERROR : error.error();
      encoder().writeRstStream(ctx, id, code.code(), limits.newReply(ctx));
    } catch (Http2Exception overLimit) {
      onConnectionError(ctx, false, overLimit, overLimit);
    }
  }

  /** Returns false if that was one too many, and the connection is closing. */
  final boolean countProvokedReset(ChannelHandlerContext ctx) {
    try {
      limits.resetProvoked(ctx);
      return true;
    } catch (Http2Exception overLimit) {
      onConnectionError(ctx, false, overLimit, overLimit);
      return false;
    }
  }

  private boolean answerTooLarge(ChannelHandlerContext ctx, int id) {
    if (!connection().isServer() || connection().streamMayHaveExisted(id)) return false;
    try {
      handleServerHeaderDecodeSizeError(ctx, connection().remote().createStream(id, false));
      return true;
    } catch (Http2Exception refused) {
      return false;
    }
  }

  /** Answers a request whose headers were too large to read. The stream is then reset. */
  protected void handleServerHeaderDecodeSizeError(ChannelHandlerContext ctx, Http2Stream stream) {
    Http2Headers response =
        new DefaultHttp2Headers()
            .status(HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE.codeAsText());
    encoder().writeHeaders(ctx, stream.id(), response, 0, true, Writes.unobserved(ctx));
  }

  // Closing

  @Override
  public ChannelFuture goAway(
      ChannelHandlerContext ctx,
      int lastStreamId,
      long errorCode,
      ByteBuf debugData,
      ChannelPromise promise) {
    try {
      if (!connection().goAwaySent(lastStreamId, errorCode, debugData)) {
        debugData.release();
        promise.trySuccess();
        return promise;
      }
    } catch (Http2Exception refused) {
      return Writes.refuse(debugData, promise, refused);
    }
    frameWriter().writeGoAway(ctx, lastStreamId, errorCode, debugData, promise);
    if (errorCode != NO_ERROR.code()) ctx.close();
    return promise;
  }

  /** Sends GOAWAY, and closes as {@link #gracefulShutdownTimeoutMillis(long)} says. */
  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    closeAfter(
        ctx,
        closesWithoutGoAway ? 0 : gracefulMillis,
        !closesWithoutGoAway,
        () -> ctx.close(promise));
  }

  private void closeAfter(
      ChannelHandlerContext ctx, long millis, boolean withGoAway, Runnable close) {
    beforeClose();
    if (ended || !prefaceSent || !ctx.channel().isActive()) {
      close.run();
      return;
    }
    unsent.closeBegins();
    if (withGoAway && !connection().goAwaySent())
      goAway(ctx, lastPeerStream(), NO_ERROR.code(), Unpooled.EMPTY_BUFFER, Writes.unobserved(ctx));
    closes.add(new GracefulClose(ctx, unsent, millis, this::isGracefulShutdownComplete, close));
    flush(ctx);
  }

  /** The last moment to give the encoder writes that a close is to wait for. */
  void beforeClose() {}

  private void checkCloses() {
    for (int i = 0; i < closes.size(); i++) closes.get(i).check();
  }

  /** Whether a close need wait no longer for streams. By default, once none is active. */
  protected boolean isGracefulShutdownComplete() {
    return connection().numActiveStreams() == 0;
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    try {
      super.channelInactive(ctx);
    } finally {
      end(ctx);
    }
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext ctx) throws Exception {
    end(ctx);
  }

  private void end(ChannelHandlerContext ctx) {
    if (ended) return;
    ended = true;
    input = Input.DISCARDED;
    encoder().close();
    decoder().close();
    connection().close(Writes.unobserved(ctx));
    List.copyOf(closes).forEach(GracefulClose::finish);
  }
}
