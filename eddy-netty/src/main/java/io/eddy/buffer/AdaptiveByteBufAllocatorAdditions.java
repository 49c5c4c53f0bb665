package io.eddy.buffer;

import io.eddy.bridge.build.AddsTo;

/** Accepts a setting that makes no difference. */
@AddsTo(AdaptiveByteBufAllocator.class)
abstract class AdaptiveByteBufAllocatorAdditions implements ByteBufAllocatorMetricProvider {
  @SuppressWarnings("UnusedVariable") // It stands for the target's.
  private AdaptiveByteBufAllocatorAdditions(boolean preferDirect) {}

  public AdaptiveByteBufAllocatorAdditions(boolean preferDirect, boolean cacheForAllThreads) {
    this(preferDirect);
  }
}
