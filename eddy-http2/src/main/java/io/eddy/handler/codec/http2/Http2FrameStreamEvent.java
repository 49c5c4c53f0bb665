package io.eddy.handler.codec.http2;

/** The user event by which an {@link Http2FrameCodec} tells of a change of one stream. */
public final class Http2FrameStreamEvent {
  /** What has changed. */
  public enum Type {
    State,
    Writability
  }

  private final Http2FrameStream stream;
  private final Type type;

  Http2FrameStreamEvent(Http2FrameStream stream, Type type) {
    this.stream = stream;
    this.type = type;
  }

  public Http2FrameStream stream() {
    return stream;
  }

  public Type type() {
    return type;
  }
}
