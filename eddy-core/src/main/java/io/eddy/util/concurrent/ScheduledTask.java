package io.eddy.util.concurrent;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.util.internal.Essential;
import io.eddy.util.internal.Simulator;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A timer, its future and its place in the wheel, in one object. */
final class ScheduledTask<V> extends DefaultPromise<V> implements ScheduledFuture<V>, Essential {
  /** What happens after a run. */
  enum Repeat {
    NEVER,
    AT_RATE,
    WITH_DELAY
  }

  private final AbstractScheduledEventExecutor owner;
  private final Repeat repeat;
  private final long period;

  // The owner's thread alone changes these.
  private @Nullable Runnable runnable;
  private @Nullable Callable<V> callable;
  long deadline;
  @Nullable ScheduledTask<?> previous;
  @Nullable ScheduledTask<?> next;

  ScheduledTask(
      AbstractScheduledEventExecutor owner, Runnable task, long delay, Repeat repeat, long period) {
    this(owner, delay, repeat, period);
    runnable = requireNonNull(task, "task");
  }

  ScheduledTask(AbstractScheduledEventExecutor owner, Callable<V> task, long delay) {
    this(owner, delay, Repeat.NEVER, 0);
    callable = requireNonNull(task, "task");
  }

  private ScheduledTask(
      AbstractScheduledEventExecutor owner, long delay, Repeat repeat, long period) {
    this.owner = owner;
    this.repeat = repeat;
    this.period = period;
    deadline = after(owner.ticker().nanoTime(), delay);
  }

  boolean isEssential() {
    return runnable instanceof Essential;
  }

  /** Saturates, so that a huge delay means never instead of now. */
  static long after(long time, long delay) {
    return time + Math.clamp(delay, 0, Long.MAX_VALUE - time);
  }

  @Override
  protected EventExecutor executor() {
    return owner;
  }

  @Override
  public void run() {
    try {
      if (repeat == Repeat.NEVER ? setUncancellable() : !isDone()) fire();
    } catch (Throwable failure) {
      Simulator.reportThrown(failure, callable != null);
      tryFailure(failure);
    }
    if (isDone()) dropTask();
  }

  private void fire() throws Exception {
    if (runnable != null) runnable.run();
    if (repeat == Repeat.NEVER) {
      trySuccess(callable == null ? null : callable.call());
    } else {
      deadline = after(repeat == Repeat.AT_RATE ? deadline : owner.ticker().nanoTime(), period);
      owner.arm(this);
    }
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    if (!super.cancel(false)) return false;
    if (owner.inEventLoop()) disarm();
    else Essential.offer(owner, this::disarm);
    return true;
  }

  private void disarm() {
    owner.disarm(this);
    dropTask();
  }

  private void dropTask() {
    runnable = null;
    callable = null;
  }

  @Override
  public long getDelay(TimeUnit unit) {
    return unit.convert(Math.max(0, deadline - owner.ticker().nanoTime()), NANOSECONDS);
  }

  @Override
  public int compareTo(Delayed other) {
    return other instanceof ScheduledTask<?> timer && timer.owner == owner
        ? Long.compare(deadline, timer.deadline)
        : Long.compare(getDelay(NANOSECONDS), other.getDelay(NANOSECONDS));
  }
}
