package io.eddy.internal.loop;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Decides how long a loop may spin, instead of sleeping, while other threads send it a stream of
 * tasks. Waking a loop costs both sides microseconds and splits a batch of replies. And a loop that
 * takes each task as soon as it is added makes the queue's cache line bounce between the two
 * threads.
 *
 * <p>Each task that runs earns a little time to spin. So the waste for each task is bounded, even
 * if a yield gives the processor to an unrelated thread for a whole time slice.
 */
final class SpinCredit {
  private static final long EARNED_PER_TASK_NANOS = 50;
  private static final long MAX_CREDIT_NANOS = MICROSECONDS.toNanos(50);
  private static final long MAX_DEBT_NANOS = MILLISECONDS.toNanos(20);
  private static final long SPIN_NANOS = MICROSECONDS.toNanos(2);

  /** For each task that arrives during a spin, this much of it is not counted as wasted. */
  private static final long WORK_PER_TASK_NANOS = MICROSECONDS.toNanos(2);

  private long credit;

  void earn(int tasksRun) {
    credit = Math.min(MAX_CREDIT_NANOS, credit + tasksRun * EARNED_PER_TASK_NANOS);
  }

  boolean remains() {
    return credit >= SPIN_NANOS;
  }

  /** Yields, since the submitter may be waiting for this processor. Returns the time taken. */
  @SuppressWarnings("ThreadPriorityCheck")
  long spin() {
    long start = System.nanoTime();
    long taken;
    do {
      Thread.yield();
    } while ((taken = System.nanoTime() - start) < SPIN_NANOS);
    return taken;
  }

  void spend(long nanos, int tasksGained) {
    long wasted = Math.max(0, nanos - tasksGained * WORK_PER_TASK_NANOS);
    credit = Math.max(-MAX_DEBT_NANOS, credit - wasted);
  }
}
