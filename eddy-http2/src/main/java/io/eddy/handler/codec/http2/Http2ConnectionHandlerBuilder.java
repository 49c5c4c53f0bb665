package io.eddy.handler.codec.http2;

/** Builds an {@link Http2ConnectionHandler}, by default a server's, around a listener. */
public final class Http2ConnectionHandlerBuilder
    extends AbstractHttp2ConnectionHandlerBuilder<
        Http2ConnectionHandler, Http2ConnectionHandlerBuilder> {
  public Http2ConnectionHandlerBuilder() {}

  @Override
  public Http2ConnectionHandlerBuilder initialSettings(Http2Settings value) {
    return super.initialSettings(value);
  }

  @Override
  public Http2ConnectionHandlerBuilder validateHeaders(boolean on) {
    return super.validateHeaders(on);
  }

  @Override
  public Http2ConnectionHandlerBuilder validateRequiredPseudoHeaders(boolean on) {
    return super.validateRequiredPseudoHeaders(on);
  }

  @Override
  public Http2ConnectionHandlerBuilder gracefulShutdownTimeoutMillis(long millis) {
    return super.gracefulShutdownTimeoutMillis(millis);
  }

  @Override
  public Http2ConnectionHandlerBuilder frameLogger(Http2FrameLogger value) {
    return super.frameLogger(value);
  }

  @Override
  public Http2ConnectionHandlerBuilder encoderEnforceMaxConcurrentStreams(boolean on) {
    return super.encoderEnforceMaxConcurrentStreams(on);
  }

  @Override
  public Http2ConnectionHandlerBuilder encoderIgnoreMaxHeaderListSize(boolean on) {
    return super.encoderIgnoreMaxHeaderListSize(on);
  }

  @Override
  public Http2ConnectionHandlerBuilder headerSensitivityDetector(
      Http2HeadersEncoder.SensitivityDetector value) {
    return super.headerSensitivityDetector(value);
  }

  @Override
  public Http2ConnectionHandlerBuilder decoupleCloseAndGoAway(boolean on) {
    return super.decoupleCloseAndGoAway(on);
  }

  @Override
  public Http2ConnectionHandlerBuilder flushPreface(boolean on) {
    return super.flushPreface(on);
  }

  @Override
  public Http2ConnectionHandlerBuilder decoderEnforceMaxConsecutiveEmptyDataFrames(int count) {
    return super.decoderEnforceMaxConsecutiveEmptyDataFrames(count);
  }

  @Override
  public Http2ConnectionHandlerBuilder decoderEnforceMaxRstFramesPerWindow(
      int frames, int seconds) {
    return super.decoderEnforceMaxRstFramesPerWindow(frames, seconds);
  }

  @Override
  public Http2ConnectionHandlerBuilder encoderEnforceMaxRstFramesPerWindow(
      int frames, int seconds) {
    return super.encoderEnforceMaxRstFramesPerWindow(frames, seconds);
  }

  @Override
  public Http2ConnectionHandlerBuilder frameListener(Http2FrameListener value) {
    return super.frameListener(value);
  }

  @Override
  public Http2ConnectionHandlerBuilder server(boolean on) {
    return super.server(on);
  }

  @Override
  public Http2ConnectionHandlerBuilder connection(Http2Connection value) {
    return super.connection(value);
  }

  @Override
  public Http2ConnectionHandlerBuilder codec(
      Http2ConnectionDecoder decoder, Http2ConnectionEncoder encoder) {
    return super.codec(decoder, encoder);
  }

  @Override
  public Http2ConnectionHandlerBuilder maxReservedStreams(int count) {
    return super.maxReservedStreams(count);
  }

  @Override
  public Http2Settings initialSettings() {
    return super.initialSettings();
  }

  @Override
  public Http2ConnectionHandler build() {
    return super.build();
  }

  @Override
  protected Http2ConnectionHandler build(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings initialSettings) {
    return new Http2ConnectionHandler(
        decoder, encoder, initialSettings, decoupleCloseAndGoAway(), flushPreface());
  }
}
