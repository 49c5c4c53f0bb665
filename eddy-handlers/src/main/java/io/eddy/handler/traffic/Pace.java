package io.eddy.handler.traffic;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * A token bucket, kept as the time at which all bytes so far are paid for. Any thread may call it.
 */
final class Pace {
  /** A shorter wait is not worth a timer. It is still owed, so the rate stays exact. */
  private static final long SHORTEST_WAIT = MILLISECONDS.toNanos(10);

  /** The longest burst that an idle time can earn. */
  private static final long MOST_CREDIT = SECONDS.toNanos(1);

  /** Keeps sums of times from overflowing. */
  private static final long LONGEST_WAIT = Long.MAX_VALUE / 4;

  private long paidAt;
  private long limit;

  Pace(long now) {
    paidAt = now;
  }

  /** Books the bytes, and returns how many nanoseconds they are to wait. */
  long reserve(long bytes, long bytesPerSecond, long mostMillis, long now) {
    if (bytes <= 0 || bytesPerSecond <= 0) return 0;
    double most = (double) Math.min(LONGEST_WAIT, MILLISECONDS.toNanos(mostMillis));
    synchronized (this) {
      double owed = (double) Math.max(paidAt - now, -MOST_CREDIT);
      if (owed > 0 && limit > 0)
        owed *= (double) limit / bytesPerSecond; // The limit may have changed.
      limit = bytesPerSecond;
      long wait = (long) Math.min(most, owed + bytes * 1e9 / bytesPerSecond);
      paidAt = now + wait;
      return wait < Math.min(SHORTEST_WAIT, (long) most) ? 0 : wait;
    }
  }
}
