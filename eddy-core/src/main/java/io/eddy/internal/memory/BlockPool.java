package io.eddy.internal.memory;

import io.eddy.internal.monitor.Observers;
import io.eddy.monitor.MemoryStats;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The process's pool of direct memory. Each loop has a {@link BlockCache} in front of it; other
 * threads take its lock. A block's contents are whatever its last holder left there.
 */
public final class BlockPool {
  static final int LARGEST_BLOCK = 64 << 20;
  private static final int SLAB_SIZE = 256 << 10;

  /** A larger block has a slab to itself, since it would leave much of a shared one over. */
  private static final int LARGEST_SHARING = SLAB_SIZE / 4;

  private static final Object LOCK = new Object();
  private static final SlabSupply SUPPLY = new SlabSupply();
  private static final ReferenceQueue<ByteBuffer> LEAKS = new ReferenceQueue<>();

  /** Holds even the full slabs, whose trackers must stay reachable. */
  private static final Set<Slab> SLABS = new HashSet<>();

  private static final List<LinkedHashSet<Slab>> WITH_ROOM = new ArrayList<>();
  private static long takenBytes;
  private static long heapFallbacks;
  private static long leakedBuffers;

  static {
    for (int i = 0; i <= SizeClasses.LARGE; i++) WITH_ROOM.add(new LinkedHashSet<>());
  }

  private BlockPool() {}

  /** Whether to record where each block is taken, which is slow. */
  public static boolean isTracing() {
    return Leaks.tracing;
  }

  public static void setTracing(boolean on) {
    Leaks.tracing = on;
  }

  /** A block of at least this size, or null if the pool has none to spare: use the heap then. */
  public static @Nullable Block take(int size) {
    int sizeClass = SizeClasses.of(size);
    BlockCache cache = BlockCache.current();
    Block block;
    if (sizeClass == SizeClasses.LARGE) block = takeLarge(size, cache);
    else block = cache == null ? takeShared(sizeClass, 1) : cache.take(sizeClass);
    if (block != null) Leaks.taken(block);
    return block;
  }

  private static @Nullable Block takeLarge(int size, @Nullable BlockCache cache) {
    if (size > LARGEST_BLOCK || (cache != null && cache.bypassesPool())) return null;
    return takeShared(SizeClasses.LARGE, SizeClasses.roundLarge(size), 1);
  }

  public static void give(Block block) {
    block.tracker.forgetHolder();
    BlockCache cache = BlockCache.current();
    if (cache == null || block.sizeClass == SizeClasses.LARGE) giveShared(block);
    else cache.give(block);
  }

  /** A list of up to {@code count} blocks, all from one slab. */
  static @Nullable Block takeShared(int sizeClass, int count) {
    return takeShared(sizeClass, SizeClasses.sizeOf(sizeClass), count);
  }

  private static @Nullable Block takeShared(int sizeClass, int size, int count) {
    // A logger or an observer could write to the very queue that is allocating, so while there are
    // loops the report is left to the watchdog.
    if (collectLeaks() && Observers.loops().isEmpty()) Leaks.report();
    synchronized (LOCK) {
      LinkedHashSet<Slab> withRoom = WITH_ROOM.get(sizeClass);
      if (withRoom.isEmpty()) {
        ByteBuffer memory = memoryFor(size);
        if (memory == null) {
          heapFallbacks++;
          return null;
        }
        withRoom.add(new Slab(memory, sizeClass, size, LEAKS));
        SLABS.add(withRoom.getFirst());
      }
      Slab slab = withRoom.getFirst();
      Block list = null;
      for (int i = 0; i < count && !slab.isFull(); i++) {
        Block block = slab.take();
        block.next = list;
        list = block;
        takenBytes += slab.blockSize;
      }
      if (slab.isFull()) withRoom.remove(slab);
      return list;
    }
  }

  private static @Nullable ByteBuffer memoryFor(int blockSize) {
    if (blockSize > LARGEST_SHARING) return SUPPLY.take(blockSize);
    ByteBuffer memory = SUPPLY.take(SLAB_SIZE);
    if (memory != null) return memory;
    for (LinkedHashSet<Slab> withRoom : WITH_ROOM) {
      if (!withRoom.isEmpty() && withRoom.getFirst().isUnused()) return retire(withRoom.getFirst());
    }
    return null;
  }

  private static ByteBuffer retire(Slab slab) {
    WITH_ROOM.get(slab.sizeClass).remove(slab);
    SLABS.remove(slab);
    slab.retire();
    return slab.memory;
  }

  static void giveShared(@Nullable Block list) {
    synchronized (LOCK) {
      for (Block block = list, next; block != null; block = next) {
        next = block.next;
        Slab slab = block.tracker.slab;
        LinkedHashSet<Slab> withRoom = WITH_ROOM.get(slab.sizeClass);
        if (slab.isFull()) withRoom.add(slab);
        slab.give(block);
        takenBytes -= slab.blockSize;
        // One small slab stays with each class, or a lone buffer would cut a slab anew each time.
        if (slab.isUnused() && (withRoom.size() > 1 || slab.blockSize > LARGEST_SHARING))
          SUPPLY.give(retire(slab));
      }
    }
  }

  /** Takes back, and reports, the blocks that the collector found dropped without a release. */
  public static void reclaimLeaks() {
    collectLeaks();
    Leaks.report();
  }

  private static boolean collectLeaks() {
    boolean any = false;
    for (Reference<?> found; (found = LEAKS.poll()) != null; any = true) {
      var leak = (Block.Tracker) found;
      Leaks.found(leak);
      synchronized (LOCK) {
        leakedBuffers++;
        if (!leak.exported) giveShared(leak.slab.revive(leak.index));
      }
    }
    return any;
  }

  public static MemoryStats stats() {
    long limit = SlabSupply.limit();
    synchronized (LOCK) {
      return new MemoryStats(takenBytes, SUPPLY.reserved(), limit, heapFallbacks, leakedBuffers);
    }
  }

  /** Bytes in blocks that are in use or in a loop's cache. */
  public static long takenBytes() {
    synchronized (LOCK) {
      return takenBytes;
    }
  }
}
