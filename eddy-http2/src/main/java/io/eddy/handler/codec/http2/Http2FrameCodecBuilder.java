package io.eddy.handler.codec.http2;

import org.jspecify.annotations.Nullable;

/** Builds an {@link Http2FrameCodec}. Each connection needs its own. */
public class Http2FrameCodecBuilder
    extends AbstractHttp2ConnectionHandlerBuilder<Http2FrameCodec, Http2FrameCodecBuilder> {
  protected Http2FrameCodecBuilder() {}

  /**
   * Starts a server's codec. Closing its channel waits for written data, and not for open streams.
   */
  public static Http2FrameCodecBuilder forServer() {
    return new Http2FrameCodecBuilder().server(true).gracefulShutdownTimeoutMillis(0);
  }

  /**
   * Starts a client's codec. Closing its channel waits for written data, and not for open streams.
   */
  public static Http2FrameCodecBuilder forClient() {
    return forServer().server(false);
  }

  @Override
  public Http2FrameCodecBuilder initialSettings(Http2Settings value) {
    return super.initialSettings(value);
  }

  @Override
  public Http2FrameCodecBuilder validateHeaders(boolean on) {
    return super.validateHeaders(on);
  }

  @Override
  public Http2FrameCodecBuilder validateRequiredPseudoHeaders(boolean on) {
    return super.validateRequiredPseudoHeaders(on);
  }

  @Override
  public Http2FrameCodecBuilder gracefulShutdownTimeoutMillis(long millis) {
    return super.gracefulShutdownTimeoutMillis(millis);
  }

  @Override
  public Http2FrameCodecBuilder frameLogger(Http2FrameLogger value) {
    return super.frameLogger(value);
  }

  @Override
  public Http2FrameCodecBuilder encoderEnforceMaxConcurrentStreams(boolean on) {
    return super.encoderEnforceMaxConcurrentStreams(on);
  }

  @Override
  public Http2FrameCodecBuilder encoderIgnoreMaxHeaderListSize(boolean on) {
    return super.encoderIgnoreMaxHeaderListSize(on);
  }

  @Override
  public Http2FrameCodecBuilder headerSensitivityDetector(
      Http2HeadersEncoder.SensitivityDetector value) {
    return super.headerSensitivityDetector(value);
  }

  @Override
  public Http2FrameCodecBuilder decoupleCloseAndGoAway(boolean on) {
    return super.decoupleCloseAndGoAway(on);
  }

  @Override
  public Http2FrameCodecBuilder flushPreface(boolean on) {
    return super.flushPreface(on);
  }

  @Override
  public Http2FrameCodecBuilder decoderEnforceMaxConsecutiveEmptyDataFrames(int count) {
    return super.decoderEnforceMaxConsecutiveEmptyDataFrames(count);
  }

  @Override
  public Http2FrameCodecBuilder decoderEnforceMaxRstFramesPerWindow(int frames, int seconds) {
    return super.decoderEnforceMaxRstFramesPerWindow(frames, seconds);
  }

  @Override
  public Http2FrameCodecBuilder encoderEnforceMaxRstFramesPerWindow(int frames, int seconds) {
    return super.encoderEnforceMaxRstFramesPerWindow(frames, seconds);
  }

  @Override
  public Http2FrameCodecBuilder maxReservedStreams(int count) {
    return super.maxReservedStreams(count);
  }

  @Override
  public Http2FrameCodecBuilder encoderEnforceMaxQueuedControlFrames(int count) {
    return super.encoderEnforceMaxQueuedControlFrames(count);
  }

  @Override
  public Http2FrameCodecBuilder autoAckSettingsFrame(boolean on) {
    return super.autoAckSettingsFrame(on);
  }

  @Override
  public Http2FrameCodecBuilder autoAckPingFrame(boolean on) {
    return super.autoAckPingFrame(on);
  }

  @Override
  public Http2FrameCodecBuilder decoderEnforceMaxSmallContinuationFrames(int count) {
    return super.decoderEnforceMaxSmallContinuationFrames(count);
  }

  @Override
  public Http2Settings initialSettings() {
    return super.initialSettings();
  }

  @Override
  public long gracefulShutdownTimeoutMillis() {
    return super.gracefulShutdownTimeoutMillis();
  }

  @Override
  public boolean isServer() {
    return super.isServer();
  }

  @Override
  public int maxReservedStreams() {
    return super.maxReservedStreams();
  }

  @Override
  public boolean isValidateHeaders() {
    return super.isValidateHeaders();
  }

  @Override
  public @Nullable Http2FrameLogger frameLogger() {
    return super.frameLogger();
  }

  @Override
  public boolean encoderEnforceMaxConcurrentStreams() {
    return super.encoderEnforceMaxConcurrentStreams();
  }

  @Override
  public int encoderEnforceMaxQueuedControlFrames() {
    return super.encoderEnforceMaxQueuedControlFrames();
  }

  @Override
  public Http2HeadersEncoder.SensitivityDetector headerSensitivityDetector() {
    return super.headerSensitivityDetector();
  }

  @Override
  public int decoderEnforceMaxConsecutiveEmptyDataFrames() {
    return super.decoderEnforceMaxConsecutiveEmptyDataFrames();
  }

  @Override
  public int decoderEnforceMaxSmallContinuationFrames() {
    return super.decoderEnforceMaxSmallContinuationFrames();
  }

  @Override
  public Http2FrameCodec build() {
    return super.build();
  }

  @Override
  protected Http2FrameCodec build(
      Http2ConnectionDecoder decoder,
      Http2ConnectionEncoder encoder,
      Http2Settings initialSettings) {
    return new Http2FrameCodec(
        encoder, decoder, initialSettings, decoupleCloseAndGoAway(), flushPreface());
  }
}
