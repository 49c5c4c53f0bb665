package io.eddy.channel;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;

/**
 * Chooses the buffers that received bytes are delivered in. Any thread may call it, and the
 * pipeline owns the buffers.
 */
@FunctionalInterface
public interface RecvByteBufAllocator {
  Handle newHandle();

  /** One channel's state, used on its loop. */
  @FunctionalInterface
  interface Handle {
    /** The size of the next buffer. */
    int guess();

    default ByteBuf allocate(ByteBufAllocator allocator) {
      return allocator.ioBuffer(guess());
    }

    /** How many bytes went into the last buffer. */
    default void lastBytesRead(int bytes) {}
  }
}
