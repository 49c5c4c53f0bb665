package io.eddy.internal.loop;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Lets a loop wait a moment for threads that are sending it a stream of tasks. Waking a loop costs
 * both sides microseconds and cuts a batch of replies in two, and a loop on a submitter's heels
 * keeps taking the queue out of its cache.
 *
 * <p>Tasks earn the time that is spent this way. So the waste is bounded for each task, even if a
 * busy stranger takes the processor for a whole time slice.
 */
final class Patience {
  private static final long EARNED_PER_TASK_NANOS = 50;
  private static final long MAX_CREDIT_NANOS = MICROSECONDS.toNanos(50);
  private static final long MAX_DEBT_NANOS = MILLISECONDS.toNanos(20);
  private static final long MOMENT_NANOS = MICROSECONDS.toNanos(2);

  /** So much of a wait for each task that it brings is the submitter's work, and no waste. */
  private static final long WORK_PER_TASK_NANOS = MICROSECONDS.toNanos(2);

  private long credit;

  void earn(int tasksRun) {
    credit = Math.min(MAX_CREDIT_NANOS, credit + tasksRun * EARNED_PER_TASK_NANOS);
  }

  boolean remains() {
    return credit >= MOMENT_NANOS;
  }

  /** Yields, since the submitter may be waiting for this processor. Returns the time taken. */
  @SuppressWarnings("ThreadPriorityCheck")
  long giveWay() {
    long start = System.nanoTime();
    long taken;
    do {
      Thread.yield();
    } while ((taken = System.nanoTime() - start) < MOMENT_NANOS);
    return taken;
  }

  void spend(long nanos, int tasksGained) {
    long wasted = Math.max(0, nanos - tasksGained * WORK_PER_TASK_NANOS);
    credit = Math.max(-MAX_DEBT_NANOS, credit - wasted);
  }
}
