package io.eddy.handler.codec.http2;

/** Visits a connection's streams, on its loop. */
public interface Http2FrameStreamVisitor {
  /** Returns whether to go on to the next. */
  boolean visit(Http2FrameStream stream);
}
