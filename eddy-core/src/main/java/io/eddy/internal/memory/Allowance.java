package io.eddy.internal.memory;

import java.util.concurrent.atomic.AtomicLong;

/**
 * A bound on the pooled memory that all loops together keep for one purpose. Each is an eighth of
 * the JVM's limit, which leaves half of that limit for buffers however many loops there are.
 */
final class Allowance {
  static final Allowance CACHES = new Allowance();
  static final Allowance DRIVERS = new Allowance();

  private final AtomicLong leased = new AtomicLong();

  private Allowance() {}

  /** Whether this much is within an allowance. */
  static boolean covers(long bytes) {
    return bytes <= MemoryLimits.TRIVIAL_BYTES / 2 || bytes <= MemoryLimits.direct() / 8;
  }

  boolean lease(long bytes) {
    for (long seen; covers((seen = leased.get()) + bytes); ) {
      if (leased.compareAndSet(seen, seen + bytes)) return true;
    }
    return false;
  }

  void giveBack(long bytes) {
    leased.addAndGet(-bytes);
  }
}
