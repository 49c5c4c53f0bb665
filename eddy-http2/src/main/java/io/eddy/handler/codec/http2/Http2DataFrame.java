package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import org.jspecify.annotations.Nullable;

/** Part of a body. Its last user releases it. A written one may have any size. */
public interface Http2DataFrame extends Http2StreamFrame, ByteBufHolder {
  int padding();

  /** Whether this is the last frame of its sender's message. */
  boolean isEndStream();

  /** How much of the window it used: its length when it was made, with its padding. */
  int initialFlowControlledBytes();

  @Override
  ByteBuf content();

  @Override
  Http2DataFrame copy();

  @Override
  Http2DataFrame duplicate();

  @Override
  Http2DataFrame retainedDuplicate();

  @Override
  Http2DataFrame replace(ByteBuf content);

  @Override
  Http2DataFrame retain();

  @Override
  Http2DataFrame retain(int increment);

  @Override
  Http2DataFrame touch();

  @Override
  Http2DataFrame touch(@Nullable Object hint);
}
