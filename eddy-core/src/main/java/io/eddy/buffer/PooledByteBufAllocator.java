package io.eddy.buffer;

/**
 * The default allocator, which prefers pooled direct memory. Any thread may call it, and the caller
 * owns what it returns.
 */
public class PooledByteBufAllocator extends AbstractByteBufAllocator {
  public static final PooledByteBufAllocator DEFAULT = new PooledByteBufAllocator(true);

  public PooledByteBufAllocator() {
    this(false);
  }

  public PooledByteBufAllocator(boolean preferDirect) {
    super(preferDirect);
  }

  public PooledByteBufAllocatorMetric metric() {
    return new PooledByteBufAllocatorMetric();
  }
}
