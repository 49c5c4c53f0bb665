package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.eddy.handler.codec.http2.Http2HeadersEncoder.SensitivityDetector;
import io.eddy.handler.codec.http2.PeerLimits.Rate;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * A base for builders of an {@link Http2ConnectionHandler} or a subclass. It makes the connection,
 * the encoder and the decoder, unless it is given them. One thread at a time may use it.
 */
public abstract class AbstractHttp2ConnectionHandlerBuilder<
    T extends Http2ConnectionHandler, B extends AbstractHttp2ConnectionHandlerBuilder<T, B>> {
  private Http2Settings initialSettings = Http2Settings.defaultSettings();
  private @Nullable Http2FrameListener frameListener;
  private long gracefulMillis = Http2CodecUtil.DEFAULT_GRACEFUL_SHUTDOWN_TIMEOUT_MILLIS;
  private boolean server = true;
  private int maxReservedStreams = DefaultHttp2Connection.DEFAULT_RESERVED_STREAMS;
  private @Nullable Http2Connection connection;
  private boolean validateHeaders = true;
  private boolean validatePseudoHeaders = true;
  private @Nullable Http2FrameLogger frameLogger;
  private boolean buffersStreams;
  private int mostQueuedReplies = Http2CodecUtil.DEFAULT_MAX_QUEUED_CONTROL_FRAMES;
  private SensitivityDetector sensitivity = Http2HeadersEncoder.NEVER_SENSITIVE;
  private boolean ignoreMaxHeaderListSize;
  private Http2PromisedRequestVerifier verifier = Http2PromisedRequestVerifier.ALWAYS_VERIFY;
  private int mostEmptyFrames = PeerLimits.DEFAULT_EMPTY_FRAMES;
  private int mostSmallContinuations = DefaultHttp2FrameReader.DEFAULT_SMALL_CONTINUATIONS;
  private boolean acksSettings = true;
  private boolean acksPings = true;
  private boolean closesWithoutGoAway;
  private boolean flushesPreface = true;
  private @Nullable Http2ConnectionDecoder decoder;
  private @Nullable Http2ConnectionEncoder encoder;
  private @Nullable Rate resetsReceived;
  private @Nullable Rate resetsProvoked;

  public AbstractHttp2ConnectionHandlerBuilder() {}

  @SuppressWarnings("unchecked") // B is the subclass.
  protected final B self() {
    return (B) this;
  }

  protected Http2Settings initialSettings() {
    return initialSettings;
  }

  /** What the first SETTINGS frame says. Default: {@link Http2Settings#defaultSettings}. */
  protected B initialSettings(Http2Settings value) {
    initialSettings = requireNonNull(value, "initialSettings");
    return self();
  }

  protected @Nullable Http2FrameListener frameListener() {
    return frameListener;
  }

  /** Gets the frames that are read. */
  protected B frameListener(Http2FrameListener value) {
    frameListener = requireNonNull(value, "frameListener");
    return self();
  }

  protected long gracefulShutdownTimeoutMillis() {
    return gracefulMillis;
  }

  /** See {@link Http2ConnectionHandler#gracefulShutdownTimeoutMillis(long)}. Default: 30,000. */
  protected B gracefulShutdownTimeoutMillis(long millis) {
    gracefulMillis = millis;
    return self();
  }

  protected boolean isServer() {
    return server;
  }

  /** Whether this end is the server. Default: true. */
  protected B server(boolean on) {
    server = on;
    return self();
  }

  protected int maxReservedStreams() {
    return maxReservedStreams;
  }

  /** How many pushes the peer may have promised and not started. Default: 100. */
  protected B maxReservedStreams(int count) {
    maxReservedStreams = Checks.notNegative(count, "maxReservedStreams");
    return self();
  }

  protected @Nullable Http2Connection connection() {
    return connection;
  }

  /** Uses this connection, which also decides whether it is a server. */
  protected B connection(Http2Connection value) {
    connection = requireNonNull(value, "connection");
    return self();
  }

  protected boolean isValidateHeaders() {
    return validateHeaders;
  }

  /** Whether to refuse malformed headers. Default: true. */
  protected B validateHeaders(boolean on) {
    validateHeaders = on;
    return self();
  }

  protected boolean isValidateRequiredPseudoHeaders() {
    return validatePseudoHeaders;
  }

  /** Whether to refuse a message that lacks a pseudo-header which it needs. Default: true. */
  protected B validateRequiredPseudoHeaders(boolean on) {
    validatePseudoHeaders = on;
    return self();
  }

  protected @Nullable Http2FrameLogger frameLogger() {
    return frameLogger;
  }

  /** Logs every frame. */
  protected B frameLogger(Http2FrameLogger value) {
    frameLogger = requireNonNull(value, "frameLogger");
    return self();
  }

  protected boolean encoderEnforceMaxConcurrentStreams() {
    return buffersStreams;
  }

  /**
   * Whether a client's streams past the server's limit wait, instead of failing. Default: false.
   */
  protected B encoderEnforceMaxConcurrentStreams(boolean on) {
    buffersStreams = on;
    return self();
  }

  protected int encoderEnforceMaxQueuedControlFrames() {
    return mostQueuedReplies;
  }

  /** How many acknowledgements and resets the peer may leave unread; 0 is any. Default: 10,000. */
  protected B encoderEnforceMaxQueuedControlFrames(int count) {
    mostQueuedReplies = Checks.notNegative(count, "encoderEnforceMaxQueuedControlFrames");
    return self();
  }

  protected SensitivityDetector headerSensitivityDetector() {
    return sensitivity;
  }

  /** Picks the fields that stay out of compression tables. Default: none. */
  protected B headerSensitivityDetector(SensitivityDetector value) {
    sensitivity = requireNonNull(value, "headerSensitivityDetector");
    return self();
  }

  /** Whether to send headers that exceed the peer's limit, instead of failing. Default: false. */
  protected B encoderIgnoreMaxHeaderListSize(boolean on) {
    ignoreMaxHeaderListSize = on;
    return self();
  }

  protected Http2PromisedRequestVerifier promisedRequestVerifier() {
    return verifier;
  }

  /** Decides which pushes a client accepts. Default: all. */
  protected B promisedRequestVerifier(Http2PromisedRequestVerifier value) {
    verifier = requireNonNull(value, "promisedRequestVerifier");
    return self();
  }

  protected int decoderEnforceMaxConsecutiveEmptyDataFrames() {
    return mostEmptyFrames;
  }

  /** How many empty DATA frames the peer may send in a row; 0 is any. Default: 100. */
  protected B decoderEnforceMaxConsecutiveEmptyDataFrames(int count) {
    mostEmptyFrames = Checks.notNegative(count, "decoderEnforceMaxConsecutiveEmptyDataFrames");
    return self();
  }

  protected int decoderEnforceMaxSmallContinuationFrames() {
    return mostSmallContinuations;
  }

  /** How many CONTINUATION frames under 8 KiB a header block may have; 0 is any. Default: 16. */
  protected B decoderEnforceMaxSmallContinuationFrames(int count) {
    mostSmallContinuations = Checks.notNegative(count, "decoderEnforceMaxSmallContinuationFrames");
    return self();
  }

  protected boolean isAutoAckSettingsFrame() {
    return acksSettings;
  }

  /** If false, the peer's settings apply when the program acknowledges them. Default: true. */
  protected B autoAckSettingsFrame(boolean on) {
    acksSettings = on;
    return self();
  }

  protected boolean isAutoAckPingFrame() {
    return acksPings;
  }

  /** If false, the program answers a PING. Default: true. */
  protected B autoAckPingFrame(boolean on) {
    acksPings = on;
    return self();
  }

  protected boolean decoupleCloseAndGoAway() {
    return closesWithoutGoAway;
  }

  /** If true, a close sends no GOAWAY and waits for no stream. Default: false. */
  protected B decoupleCloseAndGoAway(boolean on) {
    closesWithoutGoAway = on;
    return self();
  }

  /** Whether the preface is flushed as soon as it is written. */
  protected boolean flushPreface() {
    return flushesPreface;
  }

  /** If false, the preface waits for the first flush. Default: true. */
  protected B flushPreface(boolean on) {
    flushesPreface = on;
    return self();
  }

  protected @Nullable Http2ConnectionDecoder decoder() {
    return decoder;
  }

  protected @Nullable Http2ConnectionEncoder encoder() {
    return encoder;
  }

  /** Uses these, so the settings that shape a connection, a reader or a writer have no effect. */
  protected B codec(Http2ConnectionDecoder decoder, Http2ConnectionEncoder encoder) {
    this.decoder = requireNonNull(decoder, "decoder");
    this.encoder = requireNonNull(encoder, "encoder");
    return self();
  }

  /**
   * How many streams the peer may reset in a window of time; 0 turns the limit off. By default a
   * server allows 1,000 in 10 s, and counts only those that it had not begun to answer.
   */
  protected B decoderEnforceMaxRstFramesPerWindow(int frames, int seconds) {
    resetsReceived = new Rate(frames, seconds);
    return self();
  }

  /**
   * How many resets the peer's errors may make this end send in a window of time; 0 turns the limit
   * off. By default a server allows 1,000 in 10 s.
   */
  protected B encoderEnforceMaxRstFramesPerWindow(int frames, int seconds) {
    resetsProvoked = new Rate(frames, seconds);
    return self();
  }

  /**
   * Makes a handler for one connection.
   *
   * @throws IllegalStateException if the subclass's {@code build} throws
   */
  protected T build() {
    Http2ConnectionEncoder out = encoder != null ? encoder : newEncoder();
    Http2ConnectionDecoder in = decoder != null ? decoder : newDecoder(out);
    T handler;
    try {
      handler = build(in, out, initialSettings);
    } catch (Exception failure) {
      throw new IllegalStateException(
          "The handler could not be built: " + failure.getMessage(), failure);
    }
    Rate usual = out.connection().isServer() ? Rate.DEFAULT : Rate.NONE;
    handler.limits.set(
        requireNonNullElse(resetsReceived, usual),
        requireNonNullElse(resetsProvoked, usual),
        decoderEnforceMaxConsecutiveEmptyDataFrames(),
        encoderEnforceMaxQueuedControlFrames());
    handler.gracefulShutdownTimeoutMillis(gracefulShutdownTimeoutMillis());
    if (handler.decoder().frameListener() == null && frameListener != null)
      handler.decoder().frameListener(frameListener);
    return handler;
  }

  private Http2ConnectionEncoder newEncoder() {
    Http2Connection own =
        connection != null
            ? connection
            : new DefaultHttp2Connection(isServer(), maxReservedStreams());
    Http2FrameWriter writer =
        new DefaultHttp2FrameWriter(headerSensitivityDetector(), ignoreMaxHeaderListSize);
    if (frameLogger != null) writer = new Http2OutboundFrameLogger(writer, frameLogger);
    var plain = new DefaultHttp2ConnectionEncoder(own, writer);
    if (!encoderEnforceMaxConcurrentStreams()) return plain;
    if (own.isServer())
      throw new IllegalArgumentException("encoderEnforceMaxConcurrentStreams is for a client");
    return new StreamBufferingEncoder(plain);
  }

  private Http2ConnectionDecoder newDecoder(Http2ConnectionEncoder out) {
    long listSize =
        requireNonNullElse(
            initialSettings.maxHeaderListSize(), Http2CodecUtil.DEFAULT_HEADER_LIST_SIZE);
    Http2FrameReader reader =
        new DefaultHttp2FrameReader(
            new DefaultHttp2HeadersDecoder(isValidateHeaders(), listSize),
            decoderEnforceMaxSmallContinuationFrames());
    if (frameLogger != null) reader = new Http2InboundFrameLogger(reader, frameLogger);
    return new DefaultHttp2ConnectionDecoder(
        out.connection(),
        out,
        reader,
        promisedRequestVerifier(),
        isAutoAckSettingsFrame(),
        isAutoAckPingFrame(),
        isValidateHeaders(),
        isValidateRequiredPseudoHeaders());
  }

  /** Constructs the handler from its finished parts. {@link #build()} then applies the limits. */
  protected abstract T build(
      Http2ConnectionDecoder decoder, Http2ConnectionEncoder encoder, Http2Settings initialSettings)
      throws Exception;
}
