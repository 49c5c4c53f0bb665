package io.eddy.buffer;

/** Another name for the one pool. Any thread may call it, and the caller owns what it returns. */
public final class AdaptiveByteBufAllocator extends AbstractByteBufAllocator
    implements ByteBufAllocatorMetric {
  public AdaptiveByteBufAllocator() {
    this(true);
  }

  public AdaptiveByteBufAllocator(boolean preferDirect) {
    super(preferDirect);
  }

  public ByteBufAllocatorMetric metric() {
    return new PooledByteBufAllocatorMetric();
  }

  @Override
  public long usedHeapMemory() {
    return metric().usedHeapMemory();
  }

  @Override
  public long usedDirectMemory() {
    return metric().usedDirectMemory();
  }
}
