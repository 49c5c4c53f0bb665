package io.eddy.buffer;

import io.eddy.bridge.build.AddsTo;

/** Accepts settings that make no difference, and gives the figures of the one pool. */
@AddsTo(UnpooledByteBufAllocator.class)
final class UnpooledByteBufAllocatorAdditions implements ByteBufAllocatorMetricProvider {
  @SuppressWarnings("UnusedVariable") // It stands for the target's.
  private UnpooledByteBufAllocatorAdditions(boolean preferDirect) {}

  public UnpooledByteBufAllocatorAdditions(boolean preferDirect, boolean disableLeakDetector) {
    this(preferDirect);
  }

  public UnpooledByteBufAllocatorAdditions(
      boolean preferDirect, boolean disableLeakDetector, boolean tryNoCleaner) {
    this(preferDirect);
  }

  @Override
  public ByteBufAllocatorMetric metric() {
    return new PooledByteBufAllocatorMetric();
  }
}
