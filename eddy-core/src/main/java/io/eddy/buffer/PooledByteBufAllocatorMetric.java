package io.eddy.buffer;

import io.eddy.internal.memory.BlockPool;

/** The figures of the one pool that all allocators share. Any thread may call it. */
public final class PooledByteBufAllocatorMetric implements ByteBufAllocatorMetric {
  PooledByteBufAllocatorMetric() {}

  /** -1: heap buffers are not counted, and the collector may take a spare array at any time. */
  @Override
  public long usedHeapMemory() {
    return -1;
  }

  /** What the pool has reserved, whether or not buffers are using it now. */
  @Override
  public long usedDirectMemory() {
    return BlockPool.stats().reservedBytes();
  }

  @Override
  public String toString() {
    return BlockPool.stats().toString();
  }
}
