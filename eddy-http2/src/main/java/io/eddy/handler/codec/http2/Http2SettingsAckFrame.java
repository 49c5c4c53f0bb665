package io.eddy.handler.codec.http2;

/** Acknowledges the oldest settings that have not been acknowledged. */
public interface Http2SettingsAckFrame extends Http2Frame {
  @SuppressWarnings("ClassInitializationDeadlock") // Only this line uses that class.
  Http2SettingsAckFrame INSTANCE = new DefaultHttp2SettingsAckFrame();

  @Override
  String name();
}
