package io.eddy.buffer;

import io.eddy.bridge.build.AddsTo;
import java.util.List;

/** The figures of arenas and thread caches, of which Eddy has none. */
@AddsTo(PooledByteBufAllocatorMetric.class)
final class PooledByteBufAllocatorMetricAdditions {
  private PooledByteBufAllocatorMetricAdditions() {}

  public List<PoolArenaMetric> heapArenas() {
    return List.of();
  }

  public List<PoolArenaMetric> directArenas() {
    return List.of();
  }

  public int numHeapArenas() {
    return 0;
  }

  public int numDirectArenas() {
    return 0;
  }

  public int numThreadLocalCaches() {
    return 0;
  }

  public int tinyCacheSize() {
    return 0;
  }

  public int smallCacheSize() {
    return 0;
  }

  public int normalCacheSize() {
    return 0;
  }

  /** The size of a slab. */
  public int chunkSize() {
    return PooledByteBufAllocatorAdditions.defaultPageSize()
        << PooledByteBufAllocatorAdditions.defaultMaxOrder();
  }
}
