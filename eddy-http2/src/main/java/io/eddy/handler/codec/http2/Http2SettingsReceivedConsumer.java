package io.eddy.handler.codec.http2;

/** An encoder that can keep the peer's settings until the program acknowledges them. */
public interface Http2SettingsReceivedConsumer {
  void consumeReceivedSettings(Http2Settings settings);
}
