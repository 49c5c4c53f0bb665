package io.eddy.internal.memory;

import static java.util.Objects.requireNonNull;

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
  static final int SIZE_CLASSES = 21; // 64 bytes to 64 MiB
  private static final int SMALLEST_SHIFT = 6;
  private static final int SLAB_SIZE = 512 << 10;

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
    for (int i = 0; i < SIZE_CLASSES; i++) WITH_ROOM.add(new LinkedHashSet<>());
  }

  private BlockPool() {}

  /** Whether to record where each block is taken, which is slow. */
  public static boolean isTracing() {
    return Leaks.tracing;
  }

  public static void setTracing(boolean on) {
    Leaks.tracing = on;
  }

  static int sizeOf(int sizeClass) {
    return 1 << (sizeClass + SMALLEST_SHIFT);
  }

  private static int classOf(int size) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(size - 1, 0) >> SMALLEST_SHIFT);
  }

  /** A block of at least this size, or null if the pool has none to spare: use the heap then. */
  public static @Nullable Block take(int size) {
    int sizeClass = classOf(size);
    if (sizeClass >= SIZE_CLASSES) return null;
    BlockCache cache = BlockCache.current();
    Block block = cache == null ? takeShared(sizeClass, 1, false) : cache.take(sizeClass);
    if (block != null) Leaks.taken(block);
    return block;
  }

  /** A block that a driver cannot work without, which may come from beyond the pool's limit. */
  public static Block takeEssential(int size) {
    return requireNonNull(takeShared(classOf(size), 1, true));
  }

  public static void give(Block block) {
    block.tracker.forgetHolder();
    BlockCache cache = BlockCache.current();
    if (cache == null) giveShared(block);
    else cache.give(block);
  }

  /** A list of up to {@code count} blocks, all from one slab. */
  static @Nullable Block takeShared(int sizeClass, int count, boolean essential) {
    // A logger or an observer could write to the very queue that is allocating, so while there are
    // loops the report is left to the watchdog.
    if (collectLeaks() && Observers.loops().isEmpty()) Leaks.report();
    synchronized (LOCK) {
      LinkedHashSet<Slab> withRoom = WITH_ROOM.get(sizeClass);
      if (withRoom.isEmpty()) {
        ByteBuffer memory = SUPPLY.take(Math.max(SLAB_SIZE, sizeOf(sizeClass)), essential);
        if (memory == null) {
          heapFallbacks++;
          return null;
        }
        withRoom.add(new Slab(memory, sizeClass, LEAKS));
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
        if (slab.isUnused() && (withRoom.size() > 1 || slab.blockSize >= SLAB_SIZE)) {
          withRoom.remove(slab);
          SLABS.remove(slab);
          slab.retire();
          SUPPLY.give(slab.memory);
        }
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
