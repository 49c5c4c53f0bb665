package io.eddy.handler.codec.http2;

import org.jspecify.annotations.Nullable;

/** A priority, which Eddy does not act on. A stream's channel gets it as a user event. */
public interface Http2PriorityFrame extends Http2StreamFrame {
  int streamDependency();

  short weight();

  boolean exclusive();

  @Override
  Http2PriorityFrame stream(@Nullable Http2FrameStream stream);
}
