package io.eddy.handler.codec.http2;

/** A frame, as a message that an {@link Http2FrameCodec} reads or writes. */
public interface Http2Frame {
  String name();
}
