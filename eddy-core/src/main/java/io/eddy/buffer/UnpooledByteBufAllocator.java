package io.eddy.buffer;

import io.eddy.internal.memory.FlatStorage;
import java.nio.ByteBuffer;

/**
 * An allocator whose {@link #DEFAULT} prefers plain arrays, which it never reuses. Any thread may
 * call it, and the caller owns what it returns.
 */
public final class UnpooledByteBufAllocator extends AbstractByteBufAllocator {
  public static final UnpooledByteBufAllocator DEFAULT = new UnpooledByteBufAllocator(false);

  public UnpooledByteBufAllocator(boolean preferDirect) {
    super(preferDirect);
  }

  @Override
  protected ByteBuf newHeapBuffer(int initialCapacity, int maxCapacity) {
    return new PlainByteBuf(
        this, FlatStorage.over(ByteBuffer.allocate(initialCapacity), maxCapacity), 0);
  }
}
