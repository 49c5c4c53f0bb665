package io.eddy.handler.codec.http2;

/** The largest payload that a frame may have in one direction. */
public interface Http2FrameSizePolicy {
  void maxFrameSize(int max) throws Http2Exception;

  int maxFrameSize();
}
