package io.eddy.handler.codec.http2;

/** A client's handler fires this once it has written its preface, after which frames may follow. */
public final class Http2ConnectionPrefaceAndSettingsFrameWrittenEvent {
  static final Http2ConnectionPrefaceAndSettingsFrameWrittenEvent INSTANCE =
      new Http2ConnectionPrefaceAndSettingsFrameWrittenEvent();

  private Http2ConnectionPrefaceAndSettingsFrameWrittenEvent() {}
}
