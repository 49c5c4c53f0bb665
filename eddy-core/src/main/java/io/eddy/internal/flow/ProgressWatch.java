package io.eddy.internal.flow;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import java.util.function.LongSupplier;

/**
 * A timeout that restarts whenever a progress counter changes. It polls the counter, and runs its
 * action once that has been unchanged for the limit, and then repeatedly until it is stopped. Its
 * executor owns it.
 */
public final class ProgressWatch {
  private static final long MIN_INTERVAL_NANOS = MILLISECONDS.toNanos(5);
  private static final long MAX_INTERVAL_NANOS = MILLISECONDS.toNanos(500);

  /** A single poll could come straight after a long handler, before any I/O has had a chance. */
  private static final int MIN_UNCHANGED_POLLS = 2;

  private final EventExecutor executor;
  private final LongSupplier limit;
  private final LongSupplier poll;
  private final Runnable expired;
  private Future<?> timer;
  private long progress;
  private long changedAt;
  private int unchangedPolls;
  private boolean stopped;

  /**
   * Starts from this value of the counter. {@code poll} returns its current value. It may try to
   * make progress first, and may stop the watch.
   */
  public ProgressWatch(
      EventExecutor executor, long limitNanos, long progress, LongSupplier poll, Runnable expired) {
    this(executor, () -> limitNanos, progress, poll, expired);
  }

  /** With a limit that the program may change meanwhile. */
  ProgressWatch(
      EventExecutor executor,
      LongSupplier limit,
      long progress,
      LongSupplier poll,
      Runnable expired) {
    this.executor = executor;
    this.limit = limit;
    this.progress = progress;
    this.poll = poll;
    this.expired = expired;
    changedAt = executor.ticker().nanoTime();
    timer = pollAfter(limit.getAsLong() / 4);
  }

  public void stop() {
    stopped = true;
    timer.cancel(false);
  }

  private Future<?> pollAfter(long nanos) {
    return executor.schedule(
        this::check, Math.clamp(nanos, MIN_INTERVAL_NANOS, MAX_INTERVAL_NANOS), NANOSECONDS);
  }

  private void check() {
    long latest = poll.getAsLong();
    if (stopped) return;
    long now = executor.ticker().nanoTime();
    if (latest != progress) {
      progress = latest;
      changedAt = now;
      unchangedPolls = 0;
    } else if (unchangedPolls < MIN_UNCHANGED_POLLS) {
      unchangedPolls++;
    }
    long limitNanos = limit.getAsLong();
    boolean due = unchangedPolls == MIN_UNCHANGED_POLLS && now - changedAt >= limitNanos;
    timer = pollAfter(due ? limitNanos : limitNanos / 4);
    if (due) expired.run();
  }
}
