package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import org.jspecify.annotations.Nullable;

/** A frame of a type that RFC 9113 does not define. Its last user releases it. */
public interface Http2UnknownFrame extends Http2StreamFrame, ByteBufHolder {
  byte frameType();

  Http2Flags flags();

  @Override
  @Nullable Http2FrameStream stream();

  @Override
  Http2UnknownFrame stream(@Nullable Http2FrameStream stream);

  @Override
  Http2UnknownFrame copy();

  @Override
  Http2UnknownFrame duplicate();

  @Override
  Http2UnknownFrame retainedDuplicate();

  @Override
  Http2UnknownFrame replace(ByteBuf content);

  @Override
  Http2UnknownFrame retain();

  @Override
  Http2UnknownFrame retain(int increment);

  @Override
  Http2UnknownFrame touch();

  @Override
  Http2UnknownFrame touch(@Nullable Object hint);
}
