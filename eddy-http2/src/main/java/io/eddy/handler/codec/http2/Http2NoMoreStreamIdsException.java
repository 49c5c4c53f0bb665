package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;

import org.jspecify.annotations.Nullable;

/** The connection has used all of its stream ids, so further streams need another. */
@SuppressWarnings("serial")
public class Http2NoMoreStreamIdsException extends Http2Exception {
  public Http2NoMoreStreamIdsException() {
    this(null);
  }

  public Http2NoMoreStreamIdsException(@Nullable Throwable cause) {
    super(
        PROTOCOL_ERROR,
        "The connection has no stream ids left. Open another.",
        cause,
        ShutdownHint.GRACEFUL_SHUTDOWN);
  }
}
