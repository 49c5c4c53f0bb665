package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import org.jspecify.annotations.Nullable;

/** Says that no more streams may be opened. Its last user releases it. */
public interface Http2GoAwayFrame extends Http2Frame, ByteBufHolder {
  long errorCode();

  /** For one that is written: how many more streams the peer may still open. */
  int extraStreamIds();

  Http2GoAwayFrame setExtraStreamIds(int count);

  /** For one that was read: later streams were not processed, and can be retried. Otherwise -1. */
  int lastStreamId();

  /** The debug data. */
  @Override
  ByteBuf content();

  @Override
  Http2GoAwayFrame copy();

  @Override
  Http2GoAwayFrame duplicate();

  @Override
  Http2GoAwayFrame retainedDuplicate();

  @Override
  Http2GoAwayFrame replace(ByteBuf content);

  @Override
  Http2GoAwayFrame retain();

  @Override
  Http2GoAwayFrame retain(int increment);

  @Override
  Http2GoAwayFrame touch();

  @Override
  Http2GoAwayFrame touch(@Nullable Object hint);
}
