package io.eddy.internal.linux;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.HashMap;
import java.util.Map;

/** A little native memory for each thread: errno, then the arguments of its current call. */
public final class Scratch {
  private static final int ERRNO_ROOM = 16;
  private static final int SIZE = 320;
  private static final ThreadLocal<MemorySegment> OWN = new ThreadLocal<>();

  // Automatic arenas count against the direct-memory limit, and fail when that is used up. So the
  // memory is never freed, and goes to a new holder once the collector has found the old one gone.
  private static final ReferenceQueue<MemorySegment> ABANDONED = new ReferenceQueue<>();
  private static final Map<Reference<?>, MemorySegment> LENT = new HashMap<>();

  private Scratch() {}

  /** Memory that is the caller's for as long as it keeps this very segment. */
  static synchronized MemorySegment borrow() {
    MemorySegment memory = LENT.remove(ABANDONED.poll());
    if (memory == null) memory = Arena.global().allocate(ERRNO_ROOM + SIZE, Long.BYTES);
    MemorySegment loan = memory.asSlice(0);
    LENT.put(new PhantomReference<>(loan, ABANDONED), memory);
    return loan;
  }

  static MemorySegment segment() {
    MemorySegment segment = OWN.get();
    if (segment == null) {
      segment = borrow();
      OWN.set(segment);
    }
    return segment;
  }

  public static long address() {
    return segment().address() + ERRNO_ROOM;
  }
}
