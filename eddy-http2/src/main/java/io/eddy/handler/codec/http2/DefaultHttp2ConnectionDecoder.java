package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.CANCEL;
import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.STREAM_CLOSED;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;
import static io.eddy.handler.codec.http2.Http2Exception.streamError;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.codec.http2.Http2Stream.State;
import io.eddy.util.AsciiString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Http2ConnectionDecoder} for a {@link DefaultHttp2Connection}. By default a malformed
 * message is reset without reaching the listener, and SETTINGS and PING are acknowledged.
 */
public class DefaultHttp2ConnectionDecoder implements Http2ConnectionDecoder {
  private final Http2Connection connection;
  private final Http2ConnectionEncoder encoder;
  private final Http2FrameReader reader;
  private final Http2PromisedRequestVerifier verifier;
  private final @Nullable Http2SettingsReceivedConsumer manualAcks;
  private final boolean acksPings;
  private final boolean checksMessages;
  private final ClosedStreams closedStreams;
  private final Http2FrameListener checks = new CheckingListener();
  private @Nullable Http2FrameListener listener;
  private @Nullable Http2LifecycleManager lifecycle;
  private PeerLimits limits = new PeerLimits();
  private @Nullable ChannelFuture succeeded;
  private boolean prefaceReceived;

  public DefaultHttp2ConnectionDecoder(
      Http2Connection connection, Http2ConnectionEncoder encoder, Http2FrameReader reader) {
    this(connection, encoder, reader, Http2PromisedRequestVerifier.ALWAYS_VERIFY);
  }

  public DefaultHttp2ConnectionDecoder(
      Http2Connection connection,
      Http2ConnectionEncoder encoder,
      Http2FrameReader reader,
      Http2PromisedRequestVerifier verifier) {
    this(connection, encoder, reader, verifier, true);
  }

  public DefaultHttp2ConnectionDecoder(
      Http2Connection connection,
      Http2ConnectionEncoder encoder,
      Http2FrameReader reader,
      Http2PromisedRequestVerifier verifier,
      boolean autoAckSettings) {
    this(connection, encoder, reader, verifier, autoAckSettings, true);
  }

  public DefaultHttp2ConnectionDecoder(
      Http2Connection connection,
      Http2ConnectionEncoder encoder,
      Http2FrameReader reader,
      Http2PromisedRequestVerifier verifier,
      boolean autoAckSettings,
      boolean autoAckPing) {
    this(connection, encoder, reader, verifier, autoAckSettings, autoAckPing, true);
  }

  public DefaultHttp2ConnectionDecoder(
      Http2Connection connection,
      Http2ConnectionEncoder encoder,
      Http2FrameReader reader,
      Http2PromisedRequestVerifier verifier,
      boolean autoAckSettings,
      boolean autoAckPing,
      boolean validateHeaders) {
    this(
        connection, encoder, reader, verifier, autoAckSettings, autoAckPing, validateHeaders, true);
  }

  /**
   * Gives the connection a {@link DefaultHttp2LocalFlowController}, unless it has another.
   * Pseudo-headers are checked only if both of the last two are true.
   */
  @SuppressWarnings("this-escape")
  public DefaultHttp2ConnectionDecoder(
      Http2Connection connection,
      Http2ConnectionEncoder encoder,
      Http2FrameReader reader,
      Http2PromisedRequestVerifier verifier,
      boolean autoAckSettings,
      boolean autoAckPing,
      boolean validateHeaders,
      boolean validateRequiredPseudoHeaders) {
    this.connection = requireNonNull(connection, "connection");
    this.encoder = requireNonNull(encoder, "encoder");
    this.reader = requireNonNull(reader, "frameReader");
    this.verifier = requireNonNull(verifier, "requestVerifier");
    if (autoAckSettings) manualAcks = null;
    else if (encoder instanceof Http2SettingsReceivedConsumer consumer) manualAcks = consumer;
    else
      throw new IllegalArgumentException(
          "Without autoAckSettings the encoder must be an Http2SettingsReceivedConsumer");
    acksPings = autoAckPing;
    checksMessages = validateHeaders && validateRequiredPseudoHeaders;
    closedStreams = new ClosedStreams(connection);
    if (connection.local().flowController() == null)
      connection.local().flowController(new DefaultHttp2LocalFlowController(connection));
    flowController().frameWriter(encoder.frameWriter());
  }

  @Override
  public void decodeFrame(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Http2Exception {
    try {
      reader.readFrame(ctx, in, checks);
    } catch (Http2Exception.StreamException failure) {
      closedStreams.used(failure.streamId()); // Its first headers may be what was refused.
      throw failure;
    }
  }

  private Http2FrameListener listener() {
    return requireNonNull(listener, "The connection has no frameListener");
  }

  private Http2LifecycleManager lifecycle() {
    return requireNonNull(lifecycle, "The decoder belongs to no Http2ConnectionHandler");
  }

  private @Nullable ConnectionStream find(int id) {
    return (ConnectionStream) connection.stream(id);
  }

  private static void checkReceiving(Http2Stream stream, String frame) throws Http2Exception {
    State state = stream.state();
    if (state == State.HALF_CLOSED_REMOTE)
      throw streamError(
          stream.id(), STREAM_CLOSED, "%s follows the end of stream %d", frame, stream.id());
    if (!state.remoteSideOpen())
      throw connectionError(
          PROTOCOL_ERROR, "%s is for stream %d, which is %s", frame, stream.id(), state);
  }

  private ChannelFuture succeeded(ChannelHandlerContext ctx) {
    if (succeeded == null) succeeded = ctx.newSucceededFuture();
    return succeeded;
  }

  private void endOfStream(ChannelHandlerContext ctx, Http2Stream stream) {
    closedStreams.endedByPeer(stream.id(), false);
    lifecycle().closeStreamRemote(stream, succeeded(ctx));
  }

  /** Opens a stream for a request, if that is well formed. */
  private ConnectionStream admitRequest(int id, Http2Headers headers, boolean isLast)
      throws Http2Exception {
    if (!connection.isServer() || !connection.remote().isValidStreamId(id))
      throw connectionError(PROTOCOL_ERROR, "The peer cannot open stream %d", id);
    closedStreams.used(id);
    if (checksMessages) MessageRules.checkRequest(id, headers);
    long length = MessageRules.countBody(id, MessageRules.contentLength(id, headers), 0, isLast);
    var stream = (ConnectionStream) connection.remote().createStream(id, isLast);
    stream.bodyLeft = length;
    stream.dropsBody = checksMessages && AsciiString.contentEquals(headers.method(), "HEAD");
    stream.headersReceived(false);
    return stream;
  }

  private void admitResponseOrTrailers(
      ConnectionStream stream, Http2Headers headers, boolean isLast) throws Http2Exception {
    int id = stream.id();
    if (stream.state() == State.RESERVED_REMOTE) stream.open(false);
    checkReceiving(stream, "HEADERS");
    if (stream.isHeadersReceived()) {
      if (!isLast) throw streamError(id, PROTOCOL_ERROR, "Trailers do not end their stream");
      if (checksMessages) MessageRules.checkTrailers(id, headers);
    } else {
      CharSequence status = headers.status();
      if (checksMessages) MessageRules.checkResponse(id, status);
      if (MessageRules.isInformational(status)) {
        if (isLast)
          throw streamError(id, PROTOCOL_ERROR, "An informational response ends its stream");
        return;
      }
      long length = MessageRules.contentLength(id, headers);
      boolean opensTunnel = stream.isTunnel && status != null && status.charAt(0) == '2';
      if (!opensTunnel) stream.bodyLeft = length;
      stream.mayOmitBody |= MessageRules.isBodiless(status);
    }
    stream.countBody(0, isLast);
    stream.headersReceived(false);
  }

  private void admitData(ConnectionStream stream, int length, boolean isLast)
      throws Http2Exception {
    checkReceiving(stream, "DATA");
    if (!stream.isHeadersReceived())
      throw streamError(
          stream.id(), PROTOCOL_ERROR, "DATA comes before the headers of stream %d", stream.id());
    stream.countBody(length, isLast);
  }

  private void applyOwn(Http2Settings settings) throws Http2Exception {
    Http2FrameReader.Configuration reading = reader.configuration();
    Boolean push = settings.pushEnabled();
    if (push != null) connection.local().allowPushTo(push);
    Long count = settings.maxConcurrentStreams();
    if (count != null)
      connection.remote().maxActiveStreams(Math.clamp(count, 0, Integer.MAX_VALUE));
    Long tableSize = settings.headerTableSize();
    if (tableSize != null) reading.headersConfiguration().maxHeaderTableSize(tableSize);
    Long listSize = settings.maxHeaderListSize();
    if (listSize != null)
      reading
          .headersConfiguration()
          .maxHeaderListSize(listSize, calculateMaxHeaderListSizeGoAway(listSize));
    Integer frameSize = settings.maxFrameSize();
    if (frameSize != null) reading.frameSizePolicy().maxFrameSize(frameSize);
    Integer windowSize = settings.initialWindowSize();
    if (windowSize != null) flowController().initialWindowSize(windowSize);
  }

  /** The size of a header block past which the connection is closed, and not just its stream. */
  protected long calculateMaxHeaderListSizeGoAway(long maxHeaderListSize) {
    return Http2CodecUtil.calculateMaxHeaderListSizeGoAway(maxHeaderListSize);
  }

  /** Stands between the reader and the program's listener. */
  private final class CheckingListener implements Http2FrameListener {
    @Override
    public int onDataRead(
        ChannelHandlerContext ctx, int id, ByteBuf data, int padding, boolean isLast)
        throws Http2Exception {
      int length = data.readableBytes();
      limits.dataReceived(length == 0 && !isLast);
      ConnectionStream stream = find(id);
      boolean admitted = false;
      try {
        if (stream == null) closedStreams.checkMessageFrame(id, "DATA", false);
        else admitData(stream, length, isLast);
        admitted = stream != null;
      } finally {
        // Dropped data has used the connection's window all the same.
        flowController()
            .receiveFlowControlledFrame(admitted ? stream : null, data, padding, isLast);
      }
      if (stream == null) return length + padding;
      int consumed = listener().onDataRead(ctx, id, data, padding, isLast);
      flowController().consumeBytes(stream, consumed);
      if (isLast) endOfStream(ctx, stream);
      return consumed;
    }

    @Override
    public void onHeadersRead(
        ChannelHandlerContext ctx, int id, Http2Headers headers, int padding, boolean isLast)
        throws Http2Exception {
      onHeadersRead(
          ctx, id, headers, 0, Http2CodecUtil.DEFAULT_PRIORITY_WEIGHT, false, padding, isLast);
    }

    @Override
    public void onHeadersRead(
        ChannelHandlerContext ctx,
        int id,
        Http2Headers headers,
        int dependency,
        short weight,
        boolean exclusive,
        int padding,
        boolean isLast)
        throws Http2Exception {
      ConnectionStream stream = closedStreams.isIdle(id) ? admitRequest(id, headers, isLast) : null;
      if (stream == null) {
        stream = find(id);
        if (stream == null) {
          closedStreams.checkMessageFrame(id, "HEADERS", true);
          return;
        }
        admitResponseOrTrailers(stream, headers, isLast);
      }
      encoder.flowController().updateDependencyTree(id, dependency, weight, exclusive);
      listener().onHeadersRead(ctx, id, headers, dependency, weight, exclusive, padding, isLast);
      if (isLast) endOfStream(ctx, stream);
    }

    @Override
    public void onPushPromiseRead(
        ChannelHandlerContext ctx, int id, int promisedId, Http2Headers headers, int padding)
        throws Http2Exception {
      if (connection.isServer() || !connection.local().allowPushTo())
        throw connectionError(PROTOCOL_ERROR, "PUSH_PROMISE is not enabled in this direction");
      if (!closedStreams.isIdle(promisedId) || !connection.remote().isValidStreamId(promisedId))
        throw connectionError(PROTOCOL_ERROR, "Stream %d cannot be promised", promisedId);
      closedStreams.used(promisedId);
      Http2Stream parent = find(id);
      if (parent == null) {
        closedStreams.checkNotIdle(id, "PUSH_PROMISE");
        encoder.writeRstStream(ctx, promisedId, CANCEL.code(), limits.newReply(ctx));
        return;
      }
      if (checksMessages) MessageRules.checkRequest(promisedId, headers);
      if (!verifier.isAuthoritative(ctx, headers)
          || !verifier.isCacheable(headers)
          || !verifier.isSafe(headers))
        throw streamError(promisedId, PROTOCOL_ERROR, "The promised request was not accepted");
      var promised = (ConnectionStream) connection.remote().reservePushStream(promisedId, parent);
      promised.expectResponseTo(headers);
      listener().onPushPromiseRead(ctx, id, promisedId, headers, padding);
    }

    @Override
    public void onPriorityRead(
        ChannelHandlerContext ctx, int id, int dependency, short weight, boolean exclusive)
        throws Http2Exception {
      encoder.flowController().updateDependencyTree(id, dependency, weight, exclusive);
      listener().onPriorityRead(ctx, id, dependency, weight, exclusive);
    }

    @Override
    public void onRstStreamRead(ChannelHandlerContext ctx, int id, long errorCode)
        throws Http2Exception {
      Http2Stream stream = find(id);
      if (stream == null) {
        closedStreams.checkNotIdle(id, "RST_STREAM");
        return;
      }
      limits.resetReceived(ctx, stream);
      closedStreams.endedByPeer(id, true);
      stream.resetSent(); // A reset is never answered with another.
      try {
        listener().onRstStreamRead(ctx, id, errorCode);
      } finally {
        lifecycle().closeStream(stream, succeeded(ctx));
      }
    }

    @Override
    public void onSettingsRead(ChannelHandlerContext ctx, Http2Settings settings)
        throws Http2Exception {
      prefaceReceived = true;
      if (manualAcks != null) {
        manualAcks.consumeReceivedSettings(settings);
      } else {
        // The acknowledgement must come before any frame that relies on them.
        encoder.writeSettingsAck(ctx, limits.newReply(ctx));
        encoder.remoteSettings(settings);
      }
      listener().onSettingsRead(ctx, settings);
    }

    @Override
    public void onSettingsAckRead(ChannelHandlerContext ctx) throws Http2Exception {
      Http2Settings acknowledged = encoder.pollSentSettings();
      if (acknowledged != null) applyOwn(acknowledged);
      listener().onSettingsAckRead(ctx);
    }

    @Override
    public void onPingRead(ChannelHandlerContext ctx, long data) throws Http2Exception {
      if (acksPings) encoder.writePing(ctx, true, data, limits.newReply(ctx));
      listener().onPingRead(ctx, data);
    }

    @Override
    public void onPingAckRead(ChannelHandlerContext ctx, long data) throws Http2Exception {
      listener().onPingAckRead(ctx, data);
    }

    @Override
    public void onGoAwayRead(
        ChannelHandlerContext ctx, int lastStreamId, long errorCode, ByteBuf debugData)
        throws Http2Exception {
      listener().onGoAwayRead(ctx, lastStreamId, errorCode, debugData.slice());
      connection.goAwayReceived(lastStreamId, errorCode, debugData);
    }

    @Override
    public void onWindowUpdateRead(ChannelHandlerContext ctx, int id, int increment)
        throws Http2Exception {
      Http2Stream stream = find(id);
      if (stream == null) {
        closedStreams.checkNotIdle(id, "WINDOW_UPDATE");
        return;
      }
      if (increment == 0) throw streamError(id, PROTOCOL_ERROR, "WINDOW_UPDATE adds nothing");
      encoder.flowController().incrementWindowSize(stream, increment);
      listener().onWindowUpdateRead(ctx, id, increment);
    }

    @Override
    public void onUnknownFrame(
        ChannelHandlerContext ctx, byte type, int id, Http2Flags flags, ByteBuf payload)
        throws Http2Exception {
      listener().onUnknownFrame(ctx, type, id, flags, payload);
    }
  }

  @Override
  public void lifecycleManager(Http2LifecycleManager manager) {
    lifecycle = requireNonNull(manager, "lifecycleManager");
    if (manager instanceof Http2ConnectionHandler handler) {
      limits = handler.limits;
      handler.isIdle = closedStreams::isIdle;
    }
  }

  @Override
  public Http2Connection connection() {
    return connection;
  }

  @Override
  public final Http2LocalFlowController flowController() {
    return connection.local().flowController();
  }

  @Override
  public void frameListener(Http2FrameListener next) {
    listener = requireNonNull(next, "listener");
  }

  @Override
  public @Nullable Http2FrameListener frameListener() {
    return listener;
  }

  @Override
  public boolean prefaceReceived() {
    return prefaceReceived;
  }

  @Override
  public Http2Settings localSettings() {
    Http2FrameReader.Configuration reading = reader.configuration();
    var settings =
        new Http2Settings()
            .initialWindowSize(flowController().initialWindowSize())
            .maxConcurrentStreams(connection.remote().maxActiveStreams())
            .headerTableSize(reading.headersConfiguration().maxHeaderTableSize())
            .maxHeaderListSize(reading.headersConfiguration().maxHeaderListSize())
            .maxFrameSize(reading.frameSizePolicy().maxFrameSize());
    return connection.isServer()
        ? settings
        : settings.pushEnabled(connection.local().allowPushTo());
  }

  @Override
  public void close() {
    reader.close();
  }
}
