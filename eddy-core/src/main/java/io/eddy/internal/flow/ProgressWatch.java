package io.eddy.internal.flow;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import java.util.function.LongSupplier;

/**
 * A deadline that moves on whenever a figure changes. It acts once the figure has stood still for
 * the limit, and again at each look until it is stopped. Its executor owns it.
 */
public final class ProgressWatch {
  private static final long MIN_INTERVAL_NANOS = MILLISECONDS.toNanos(5);
  private static final long MAX_INTERVAL_NANOS = MILLISECONDS.toNanos(500);

  /** One look could come straight after a long handler, with no I/O since the last. */
  private static final int LOOKS_TO_BE_SURE = 2;

  private final EventExecutor executor;
  private final LongSupplier limit;
  private final LongSupplier look;
  private final Runnable expired;
  private Future<?> timer;
  private long figure;
  private long changedAt;
  private int looksUnchanged;
  private boolean stopped;

  /** Starts from this figure. {@code look} may try to make progress, and may stop the watch. */
  public ProgressWatch(
      EventExecutor executor, long limitNanos, long figure, LongSupplier look, Runnable expired) {
    this(executor, () -> limitNanos, figure, look, expired);
  }

  /** With a limit that the program may change meanwhile. */
  ProgressWatch(
      EventExecutor executor,
      LongSupplier limit,
      long figure,
      LongSupplier look,
      Runnable expired) {
    this.executor = executor;
    this.limit = limit;
    this.figure = figure;
    this.look = look;
    this.expired = expired;
    changedAt = executor.ticker().nanoTime();
    timer = lookAfter(limit.getAsLong() / 4);
  }

  public void stop() {
    stopped = true;
    timer.cancel(false);
  }

  private Future<?> lookAfter(long nanos) {
    return executor.schedule(
        this::check, Math.clamp(nanos, MIN_INTERVAL_NANOS, MAX_INTERVAL_NANOS), NANOSECONDS);
  }

  private void check() {
    long latest = look.getAsLong();
    if (stopped) return;
    long now = executor.ticker().nanoTime();
    if (latest != figure) {
      figure = latest;
      changedAt = now;
      looksUnchanged = 0;
    } else if (looksUnchanged < LOOKS_TO_BE_SURE) {
      looksUnchanged++;
    }
    long limitNanos = limit.getAsLong();
    boolean due = looksUnchanged == LOOKS_TO_BE_SURE && now - changedAt >= limitNanos;
    timer = lookAfter(due ? limitNanos : limitNanos / 4);
    if (due) expired.run();
  }
}
