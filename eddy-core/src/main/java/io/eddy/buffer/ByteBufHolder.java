package io.eddy.buffer;

import io.eddy.util.ReferenceCounted;
import org.jspecify.annotations.Nullable;

/**
 * A message that carries a buffer, such as a datagram or a piece of an HTTP body. Retaining or
 * releasing the message does so to the buffer. One thread at a time may use it, and its last user
 * releases it.
 */
public interface ByteBufHolder extends ReferenceCounted {
  /** The buffer itself, which is not retained for the caller. */
  ByteBuf content();

  /** Returns the same message around a copy of the content. The caller must release it. */
  ByteBufHolder copy();

  /**
   * Returns the same message around a {@link ByteBuf#duplicate duplicate} of the content. The two
   * share one reference count.
   */
  ByteBufHolder duplicate();

  /**
   * Returns the same message around a {@link ByteBuf#retainedDuplicate retained duplicate} of the
   * content. The caller must release it.
   */
  ByteBufHolder retainedDuplicate();

  /**
   * Returns a new message that is like this one, and owns the given content. This one is unchanged,
   * and still has to be released.
   */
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
