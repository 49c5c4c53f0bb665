package io.eddy.buffer;

import static java.util.Objects.requireNonNull;

import io.eddy.internal.memory.FlatStorage;
import java.nio.ByteBuffer;

/** Has no capacity, and ignores retain and release. */
public final class EmptyByteBuf extends ByteBuf {
  public EmptyByteBuf(ByteBufAllocator allocator) {
    super(requireNonNull(allocator, "allocator"), FlatStorage.over(ByteBuffer.allocate(0), 0), 0);
    stopCounting();
  }
}
