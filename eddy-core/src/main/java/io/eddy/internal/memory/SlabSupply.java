package io.eddy.internal.memory;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Direct memory for slabs, kept to three quarters of the JVM's limit and to what the program has
 * left, so that the JDK does not call {@code System.gc()} on our account. A trivial amount is taken
 * without asking. The pool's lock guards it.
 */
final class SlabSupply {
  private static final int PAGE = 4096;
  private static final long RETRY_NANOS = SECONDS.toNanos(10);

  /** Unused memory is held weakly: it can be used again until the collector frees it. */
  private static final class Spare extends WeakReference<ByteBuffer> {
    final int size;

    Spare(ByteBuffer memory, ReferenceQueue<ByteBuffer> freed) {
      super(memory, freed);
      size = memory.capacity();
    }
  }

  private final TreeMap<Integer, LinkedHashSet<Spare>> sparesBySize = new TreeMap<>();
  private final ReferenceQueue<ByteBuffer> freed = new ReferenceQueue<>();
  private long reserved;
  private long spareBytes;
  private boolean everRefused;
  private long refusedAt = System.nanoTime() - RETRY_NANOS;

  /** Whole pages, fewer than twice as many as were asked for. Returns null at the limit. */
  @Nullable ByteBuffer take(int size) {
    forgetFreed();
    boolean hasRoom = hasRoomFor(size);
    // Only a collection frees spares, so insisting on a close fit would fill the pool with them.
    boolean fitsClosely = hasRoom && (spareBytes == 0 || spareBytes <= limit() / 4);
    ByteBuffer spare = takeSpare(size, fitsClosely ? size + size / 8 : 2 * size - 1);
    return spare == null && hasRoom ? allocate(size) : spare;
  }

  private @Nullable ByteBuffer takeSpare(int least, int most) {
    while (true) {
      var fitting = sparesBySize.ceilingEntry(least);
      if (fitting == null || fitting.getKey() > most) return null;
      Spare spare = fitting.getValue().getLast();
      remove(spare);
      ByteBuffer memory = spare.get();
      if (memory != null) return memory;
      reserved -= spare.size;
    }
  }

  private boolean remove(Spare spare) {
    LinkedHashSet<Spare> alike = sparesBySize.get(spare.size);
    if (alike == null || !alike.remove(spare)) return false;
    if (alike.isEmpty()) sparesBySize.remove(spare.size);
    spareBytes -= spare.size;
    return true;
  }

  private void forgetFreed() {
    while (freed.poll() instanceof Spare spare) {
      if (remove(spare)) reserved -= spare.size;
    }
  }

  private @Nullable ByteBuffer allocate(int size) {
    try {
      // Aligned, because some processors copy several times more slowly to an address that is just
      // past the source's place in its page, and the kernel's own buffers start on pages.
      ByteBuffer memory = ByteBuffer.allocateDirect(size + PAGE - 1).alignedSlice(PAGE);
      reserved += size;
      return memory;
    } catch (OutOfMemoryError othersWereFaster) {
      everRefused = true;
      refusedAt = System.nanoTime(); // Each refusal stalls the caller, so don't ask again soon.
      return null;
    }
  }

  private boolean hasRoomFor(int size) {
    if (!everRefused && reserved + size <= MemoryLimits.TRIVIAL_BYTES) return true;
    // The margin is for what the program allocates meanwhile.
    return reserved + size <= limit()
        && size + PAGE <= MemoryLimits.directLeft() - MemoryLimits.direct() / 32
        && System.nanoTime() - refusedAt >= RETRY_NANOS;
  }

  static long limit() {
    return MemoryLimits.direct() / 4 * 3;
  }

  long reserved() {
    forgetFreed();
    return reserved;
  }

  void give(ByteBuffer memory) {
    spareBytes += memory.capacity();
    sparesBySize
        .computeIfAbsent(memory.capacity(), _ -> new LinkedHashSet<>())
        .add(new Spare(memory, freed));
  }
}
