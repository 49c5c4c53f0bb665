package io.eddy.handler.codec.http2;

/** Acknowledges the oldest settings that have not been acknowledged. */
public interface Http2SettingsAckFrame extends Http2Frame {
  Http2SettingsAckFrame INSTANCE =
      new Http2SettingsAckFrame() {
        @Override
        public String name() {
          return "SETTINGS(ACK)";
        }

        @Override
        public String toString() {
          return "DefaultHttp2SettingsAckFrame";
        }
      };

  @Override
  String name();
}
