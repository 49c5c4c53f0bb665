package io.eddy.handler.codec.http2;

/** Fire this at an {@link Http2MultiplexHandler} to pass its cause to every stream's pipeline. */
@SuppressWarnings("serial")
public final class Http2MultiplexActiveStreamsException extends Exception {
  public Http2MultiplexActiveStreamsException(Throwable cause) {
    super(cause.toString(), cause, true, false);
  }
}
