package io.eddy.handler.codec.http2;

/** Ends a stream at once. A stream's channel gets it as a user event, and then closes. */
public interface Http2ResetFrame extends Http2StreamFrame {
  long errorCode();
}
