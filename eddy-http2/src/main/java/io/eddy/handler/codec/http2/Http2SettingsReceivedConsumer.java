package io.eddy.handler.codec.http2;

/** An encoder that can keep the peer's settings until the program acknowledges them. */
public interface Http2SettingsReceivedConsumer {
  /** Keeps the settings, to apply them when the program calls {@code writeSettingsAck}. */
  void consumeReceivedSettings(Http2Settings settings);
}
