package io.eddy.handler.codec.http2;

import io.eddy.handler.codec.http.HttpScheme;
import org.jspecify.annotations.Nullable;

/** Builds an {@link HttpToHttp2ConnectionHandler}. */
public final class HttpToHttp2ConnectionHandlerBuilder
    extends AbstractHttp2ConnectionHandlerBuilder<
        HttpToHttp2ConnectionHandler, HttpToHttp2ConnectionHandlerBuilder> {
  private @Nullable HttpScheme scheme;

  public HttpToHttp2ConnectionHandlerBuilder() {}

  /** The scheme of a request that names none. */
  public HttpToHttp2ConnectionHandlerBuilder httpScheme(@Nullable HttpScheme httpScheme) {
    scheme = httpScheme;
    return this;
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder initialSettings(Http2Settings value) {
    return super.initialSettings(value);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder validateHeaders(boolean on) {
    return super.validateHeaders(on);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder validateRequiredPseudoHeaders(boolean on) {
    return super.validateRequiredPseudoHeaders(on);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder gracefulShutdownTimeoutMillis(long millis) {
    return super.gracefulShutdownTimeoutMillis(millis);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder frameLogger(Http2FrameLogger value) {
    return super.frameLogger(value);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder encoderEnforceMaxConcurrentStreams(boolean on) {
    return super.encoderEnforceMaxConcurrentStreams(on);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder encoderIgnoreMaxHeaderListSize(boolean on) {
    return super.encoderIgnoreMaxHeaderListSize(on);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder headerSensitivityDetector(
      Http2HeadersEncoder.SensitivityDetector value) {
    return super.headerSensitivityDetector(value);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder decoupleCloseAndGoAway(boolean on) {
    return super.decoupleCloseAndGoAway(on);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder flushPreface(boolean on) {
    return super.flushPreface(on);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder decoderEnforceMaxConsecutiveEmptyDataFrames(
      int count) {
    return super.decoderEnforceMaxConsecutiveEmptyDataFrames(count);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder decoderEnforceMaxRstFramesPerWindow(
      int frames, int seconds) {
    return super.decoderEnforceMaxRstFramesPerWindow(frames, seconds);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder encoderEnforceMaxRstFramesPerWindow(
      int frames, int seconds) {
    return super.encoderEnforceMaxRstFramesPerWindow(frames, seconds);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder frameListener(Http2FrameListener value) {
    return super.frameListener(value);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder server(boolean on) {
    return super.server(on);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder connection(Http2Connection value) {
    return super.connection(value);
  }

  @Override
  public HttpToHttp2ConnectionHandlerBuilder codec(
      Http2ConnectionDecoder decoder, Http2ConnectionEncoder encoder) {
    return super.codec(decoder, encoder);
  }

  @Override
  public HttpToHttp2ConnectionHandler build() {
    return super.build();
  }

  @Override
  protected HttpToHttp2ConnectionHandler build(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings initialSettings) {
    return new HttpToHttp2ConnectionHandler(
        decoder,
        encoder,
        initialSettings,
        isValidateHeaders(),
        decoupleCloseAndGoAway(),
        flushPreface(),
        scheme);
  }
}
