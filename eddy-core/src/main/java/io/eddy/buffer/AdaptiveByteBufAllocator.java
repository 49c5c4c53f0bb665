package io.eddy.buffer;

/** Another name for the one pool. Any thread may call it, and the caller owns what it returns. */
public final class AdaptiveByteBufAllocator extends AbstractByteBufAllocator {
  public AdaptiveByteBufAllocator() {
    this(true);
  }

  public AdaptiveByteBufAllocator(boolean preferDirect) {
    super(preferDirect);
  }

  public ByteBufAllocatorMetric metric() {
    return new PooledByteBufAllocatorMetric();
  }
}
