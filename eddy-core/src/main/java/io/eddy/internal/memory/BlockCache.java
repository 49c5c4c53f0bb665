package io.eddy.internal.memory;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One loop's stock of small blocks, so that its hot path shares nothing with other threads. It
 * leases its room from the {@link Allowance}, up to an equal share.
 */
public sealed class BlockCache {
  private static final int BYTES_PER_CLASS = 256 << 10;
  private static final int MAX_BLOCKS_PER_CLASS = 256;
  private static final int MAX_BYTES = 2 << 20;
  private static final int LEASE_STEP = 4 << 10;
  private static final int[] CAPACITY = new int[SizeClasses.COUNT];
  private static final AtomicInteger LOOPS = new AtomicInteger();
  private static final ThreadLocal<@Nullable BlockCache> CURRENT = new ThreadLocal<>();

  private final @Nullable Block[] top = new Block[SizeClasses.COUNT];
  private final int[] count = new int[SizeClasses.COUNT];
  private int bytes;
  private int leased;

  static {
    for (int i = 0; i < CAPACITY.length; i++)
      CAPACITY[i] = Math.min(MAX_BLOCKS_PER_CLASS, BYTES_PER_CLASS / SizeClasses.sizeOf(i));
  }

  private BlockCache() {}

  /** Gives the calling thread a cache, which it must {@link #detach} before it ends. */
  public static void attach() {
    LOOPS.incrementAndGet();
    CURRENT.set(new BlockCache());
  }

  /**
   * Until {@link #detach}, the calling thread's buffers come from the heap. Their sizes then do not
   * depend on what the pool has left, and dropping them leaks nothing.
   */
  public static void bypassPool() {
    CURRENT.set(new Bypass());
  }

  private static final class Bypass extends BlockCache {
    @Override
    @Nullable Block take(int sizeClass) {
      return null;
    }

    @Override
    void give(Block block) {
      block.next = null;
      BlockPool.giveShared(block);
    }
  }

  public static void detach() {
    BlockCache cache = CURRENT.get();
    CURRENT.remove();
    if (cache == null || cache.bypassesPool()) return;
    LOOPS.decrementAndGet();
    Allowance.CACHES.giveBack(cache.leased);
    for (Block list : cache.top) BlockPool.giveShared(list);
  }

  static @Nullable BlockCache current() {
    return CURRENT.get();
  }

  final boolean bypassesPool() {
    return this instanceof Bypass;
  }

  @Nullable Block take(int sizeClass) {
    Block block = top[sizeClass];
    if (block == null && (block = refill(sizeClass)) == null) return null;
    top[sizeClass] = block.next;
    count[sizeClass]--;
    bytes -= block.size();
    block.next = null;
    return block;
  }

  private @Nullable Block refill(int sizeClass) {
    int size = SizeClasses.sizeOf(sizeClass);
    int extra = CAPACITY[sizeClass] / 8;
    if (!hasRoomFor(bytes + extra * size)) extra = (leased - bytes) / size;
    Block list = BlockPool.takeShared(sizeClass, extra + 1);
    for (Block each = list; each != null; each = each.next) {
      count[sizeClass]++;
      bytes += size;
    }
    return list;
  }

  void give(Block block) {
    int sizeClass = block.sizeClass;
    block.next = top[sizeClass];
    top[sizeClass] = block;
    bytes += block.size();
    if (++count[sizeClass] > CAPACITY[sizeClass] || bytes > leased) overflow(block);
  }

  private void overflow(Block given) {
    int sizeClass = given.sizeClass;
    if (count[sizeClass] > CAPACITY[sizeClass]) spillHalf(sizeClass);
    if (hasRoomFor(bytes)) return;
    // Over the limit, every size class gives blocks back, which clears out unused sizes. But a
    // block that takes over half the room goes first, so that it does not empty the cache.
    if (given.size() > leased / 2) spillHalf(sizeClass);
    while (bytes > leased) {
      for (int each = 0; each < SizeClasses.COUNT; each++) spillHalf(each);
    }
  }

  private boolean hasRoomFor(int total) {
    if (total <= leased) return true;
    int wanted = Math.ceilDiv(total, LEASE_STEP) * LEASE_STEP;
    boolean isWithinShare = wanted <= MAX_BYTES && Allowance.covers((long) wanted * LOOPS.get());
    if (!isWithinShare || !Allowance.CACHES.lease(wanted - leased)) return false;
    leased = wanted;
    return true;
  }

  private void spillHalf(int sizeClass) {
    Block first = top[sizeClass];
    if (first == null) return;
    int spilled = Math.ceilDiv(count[sizeClass], 2);
    Block last = first;
    for (int i = 1; i < spilled; i++) last = requireNonNull(last.next);
    top[sizeClass] = last.next;
    count[sizeClass] -= spilled;
    bytes -= spilled * first.size();
    last.next = null;
    BlockPool.giveShared(first);
  }
}
