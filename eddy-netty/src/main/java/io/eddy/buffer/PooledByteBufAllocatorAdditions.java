package io.eddy.buffer;

import io.eddy.bridge.build.AddsTo;
import io.eddy.internal.memory.BlockPool;
import io.eddy.util.NettyRuntime;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.PlatformDependent;

/** Accepts the sizes of arenas and caches, which make no difference to Eddy's one pool. */
@AddsTo(PooledByteBufAllocator.class)
class PooledByteBufAllocatorAdditions extends PooledByteBufAllocator
    implements ByteBufAllocatorMetricProvider {
  public PooledByteBufAllocatorAdditions(
      int heapArenas, int directArenas, int pageSize, int maxOrder) {
    super(false);
  }

  public PooledByteBufAllocatorAdditions(
      boolean preferDirect, int heapArenas, int directArenas, int pageSize, int maxOrder) {
    super(preferDirect);
  }

  public PooledByteBufAllocatorAdditions(
      boolean preferDirect,
      int heapArenas,
      int directArenas,
      int pageSize,
      int maxOrder,
      int tinyCache,
      int smallCache,
      int normalCache) {
    super(preferDirect);
  }

  public PooledByteBufAllocatorAdditions(
      boolean preferDirect,
      int heapArenas,
      int directArenas,
      int pageSize,
      int maxOrder,
      int tinyCache,
      int smallCache,
      int normalCache,
      boolean cacheForAllThreads) {
    super(preferDirect);
  }

  public PooledByteBufAllocatorAdditions(
      boolean preferDirect,
      int heapArenas,
      int directArenas,
      int pageSize,
      int maxOrder,
      int smallCache,
      int normalCache,
      boolean cacheForAllThreads) {
    super(preferDirect);
  }

  /** Buffers are not aligned to order, so {@code alignment} must be 0. */
  public PooledByteBufAllocatorAdditions(
      boolean preferDirect,
      int heapArenas,
      int directArenas,
      int pageSize,
      int maxOrder,
      int smallCache,
      int normalCache,
      boolean cacheForAllThreads,
      int alignment) {
    super(preferDirect);
    Checks.between(alignment, 0, 0, "directMemoryCacheAlignment");
  }

  public static int defaultNumHeapArena() {
    return NettyRuntime.availableProcessors();
  }

  public static int defaultNumDirectArena() {
    return NettyRuntime.availableProcessors();
  }

  public static int defaultPageSize() {
    return 8192;
  }

  /** So many doublings of a page make a slab. */
  public static int defaultMaxOrder() {
    return 5;
  }

  public static int defaultTinyCacheSize() {
    return 0;
  }

  public static int defaultSmallCacheSize() {
    return 0;
  }

  public static int defaultNormalCacheSize() {
    return 0;
  }

  public static boolean defaultUseCacheForAllThreads() {
    return false;
  }

  public static boolean defaultPreferDirect() {
    return PlatformDependent.directBufferPreferred();
  }

  public static boolean isDirectMemoryCacheAlignmentSupported() {
    return false;
  }

  /** The direct memory that is in use, by the buffers of every allocator. */
  public final long pinnedDirectMemory() {
    return BlockPool.stats().usedBytes();
  }

  /** -1: heap buffers are not counted. */
  public final long pinnedHeapMemory() {
    return -1;
  }

  /** False: only loops have caches, which they trim themselves. */
  public boolean trimCurrentThreadCache() {
    return false;
  }

  public String dumpStats() {
    return metric().toString();
  }
}
