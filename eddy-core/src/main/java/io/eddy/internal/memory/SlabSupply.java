package io.eddy.internal.memory;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Direct memory for slabs, kept to three quarters of the JVM's limit so that the JDK never has to
 * call {@code System.gc()} on our account. The pool's lock guards it.
 */
final class SlabSupply {
  private static final int PAGE = 4096;
  private static final long RETRY_NANOS = SECONDS.toNanos(10);

  /** Unused memory is held weakly: it can be used again until the collector frees it. */
  private static final class Spare extends WeakReference<ByteBuffer> {
    final int size;

    Spare(ByteBuffer memory) {
      super(memory);
      size = memory.capacity();
    }
  }

  private final List<Spare> spares = new ArrayList<>();
  private long reserved;
  private long refusedAt = System.nanoTime() - RETRY_NANOS;

  /**
   * Returns null at the limit, unless the memory is {@code essential}: then only the JVM says no.
   */
  @Nullable ByteBuffer take(int size, boolean essential) {
    for (int i = spares.size() - 1; i >= 0; i--) {
      Spare spare = spares.get(i);
      ByteBuffer memory = spare.get();
      if (memory != null && spare.size != size) continue;
      spares.remove(i);
      if (memory != null) return memory;
      reserved -= spare.size;
    }
    if (!essential && !hasRoomFor(size)) return null;
    try {
      // Aligned, because some processors copy several times more slowly to an address that is just
      // past the source's place in its page, and the kernel's own buffers start on pages.
      ByteBuffer memory = ByteBuffer.allocateDirect(size + PAGE - 1).alignedSlice(PAGE);
      reserved += size;
      return memory;
    } catch (OutOfMemoryError othersHoldTheRest) {
      if (essential) throw othersHoldTheRest;
      refusedAt = System.nanoTime(); // Each refusal stalls the caller, so don't ask again soon.
      return null;
    }
  }

  private boolean hasRoomFor(int size) {
    long wanted = reserved + size;
    return System.nanoTime() - refusedAt >= RETRY_NANOS
        && (wanted <= MemoryLimits.TRIVIAL_BYTES || wanted <= limit());
  }

  static long limit() {
    return MemoryLimits.direct() / 4 * 3;
  }

  long reserved() {
    return reserved
        - spares.stream()
            .filter(spare -> spare.refersTo(null))
            .mapToLong(spare -> spare.size)
            .sum();
  }

  void give(ByteBuffer memory) {
    spares.add(new Spare(memory));
  }
}
