package io.eddy.buffer;

import io.eddy.util.ReferenceCounted;
import org.jspecify.annotations.Nullable;

/**
 * A message that carries a buffer, and shares its reference count. One thread at a time may use it,
 * and its last user releases it.
 */
public interface ByteBufHolder extends ReferenceCounted {
  ByteBuf content();

  ByteBufHolder copy();

  ByteBufHolder duplicate();

  ByteBufHolder retainedDuplicate();

  /** The same message around other content. */
  ByteBufHolder replace(ByteBuf content);

  @Override
  ByteBufHolder retain();

  @Override
  ByteBufHolder retain(int increment);

  @Override
  ByteBufHolder touch();

  @Override
  ByteBufHolder touch(@Nullable Object hint);
}
