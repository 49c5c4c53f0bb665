package io.eddy.handler.codec.http2;

import org.jspecify.annotations.Nullable;

/** A frame of one stream. A stream's channel sets the stream when the frame is written to it. */
public interface Http2StreamFrame extends Http2Frame {
  /**
   * Sets the frame's stream, as a frame that is written straight to an {@link Http2FrameCodec}
   * needs.
   */
  Http2StreamFrame stream(@Nullable Http2FrameStream stream);

  @Nullable Http2FrameStream stream();
}
