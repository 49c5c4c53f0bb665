package io.eddy.handler.codec.http2;

/** The class of {@link Http2SettingsAckFrame#INSTANCE}. */
final class DefaultHttp2SettingsAckFrame implements Http2SettingsAckFrame {
  @Override
  public String name() {
    return "SETTINGS(ACK)";
  }

  @Override
  public String toString() {
    return "DefaultHttp2SettingsAckFrame";
  }
}
