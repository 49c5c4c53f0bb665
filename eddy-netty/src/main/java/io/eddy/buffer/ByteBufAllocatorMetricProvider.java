package io.eddy.buffer;

/** An allocator that has figures. */
public interface ByteBufAllocatorMetricProvider {
  ByteBufAllocatorMetric metric();
}
