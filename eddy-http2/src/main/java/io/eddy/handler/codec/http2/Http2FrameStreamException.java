package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

/** How an {@link Http2FrameCodec} reports the error of one stream, which it then resets. */
@SuppressWarnings("serial")
public final class Http2FrameStreamException extends Exception {
  private final Http2FrameStream stream;
  private final Http2Error error;

  public Http2FrameStreamException(Http2FrameStream stream, Http2Error error, Throwable cause) {
    super(cause.getMessage(), cause);
    this.stream = requireNonNull(stream, "stream");
    this.error = requireNonNull(error, "error");
  }

  public Http2Error error() {
    return error;
  }

  public Http2FrameStream stream() {
    return stream;
  }
}
