package io.eddy.handler.codec.http2;

/** Settings. By default those that are read have been applied and acknowledged. */
public interface Http2SettingsFrame extends Http2Frame {
  Http2Settings settings();

  @Override
  String name();
}
