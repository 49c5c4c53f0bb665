package io.eddy.handler.codec.http2;

/** The head of a request or a response, or its trailers. */
public interface Http2HeadersFrame extends Http2StreamFrame {
  Http2Headers headers();

  int padding();

  /** Whether this is the last frame of its sender's message. */
  boolean isEndStream();
}
