package io.eddy.handler.codec.http2;

/** The largest payload that a frame may have in one direction. */
public interface Http2FrameSizePolicy {
  /** Sets the limit. Outside 16,384 to 16,777,215 bytes it throws a connection error. */
  void maxFrameSize(int max) throws Http2Exception;

  int maxFrameSize();
}
