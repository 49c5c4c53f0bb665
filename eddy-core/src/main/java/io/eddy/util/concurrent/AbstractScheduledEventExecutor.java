package io.eddy.util.concurrent;

import io.eddy.util.concurrent.ScheduledTask.Repeat;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Essential;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An executor with timers. Any thread may schedule; only its own may call the protected methods.
 */
public abstract class AbstractScheduledEventExecutor extends AbstractEventExecutor {
  /** Made for the first timer: it is large, and there can be an executor for each channel. */
  private @Nullable TimerWheel timers;

  protected AbstractScheduledEventExecutor() {
    this(null);
  }

  protected AbstractScheduledEventExecutor(@Nullable EventExecutorGroup parent) {
    super(parent);
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    return start(new ScheduledTask<>(this, task, unit.toNanos(delay), Repeat.NEVER, 0));
  }

  @Override
  public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
    return start(new ScheduledTask<>(this, task, unit.toNanos(delay)));
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long delay, long period, TimeUnit unit) {
    return repeat(task, delay, Repeat.AT_RATE, Checks.positive(period, "period"), unit);
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long delay, long pause, TimeUnit unit) {
    return repeat(task, delay, Repeat.WITH_DELAY, Checks.positive(pause, "delay"), unit);
  }

  private ScheduledFuture<?> repeat(
      Runnable task, long delay, Repeat repeat, long period, TimeUnit unit) {
    long first = unit.toNanos(Checks.notNegative(delay, "initialDelay"));
    return start(new ScheduledTask<>(this, task, first, repeat, unit.toNanos(period)));
  }

  private <V> ScheduledFuture<V> start(ScheduledTask<V> timer) {
    if (inEventLoop()) arm(timer);
    else if (timer.isEssential()) execute((Essential) () -> arm(timer));
    else execute(() -> arm(timer));
    return timer;
  }

  final void arm(ScheduledTask<?> timer) {
    if (timers == null) timers = new TimerWheel();
    if (isPastLastTurn()) timer.cancel(false);
    else if (!timer.isDone()) timers.add(timer);
  }

  /** Whether it is too late for a timer. Unlike {@link #isShutdown}, false while channels close. */
  protected boolean isPastLastTurn() {
    return isShutdown();
  }

  void disarm(ScheduledTask<?> timer) {
    if (timers != null) timers.remove(timer);
  }

  /** How many timers are set. It is exact on the executor's thread, and an estimate on others. */
  public final int pendingTimers() {
    TimerWheel wheel = timers;
    return wheel == null ? 0 : wheel.size();
  }

  /** Removes a timer that is due at this time, for the caller to run. */
  protected final @Nullable Runnable pollScheduledTask(long nanoTime) {
    return timers == null ? null : timers.poll(nanoTime);
  }

  /** How long the thread may sleep before a timer is due; {@code Long.MAX_VALUE} if none is set. */
  protected final long nanosUntilNextTimer() {
    long deadline = timers == null ? Long.MAX_VALUE : timers.nextDeadline();
    return deadline == Long.MAX_VALUE ? deadline : Math.max(0, deadline - ticker().nanoTime());
  }

  /**
   * Like {@link #nanosUntilNextTimer}, which may answer too little after a cancellation, but exact
   * and slower.
   */
  protected final long nanosUntilNextTimerExactly() {
    if (timers != null) timers.tighten();
    return nanosUntilNextTimer();
  }

  /** Cancels every timer that is set, which tells their listeners. */
  protected final void cancelScheduledTasks() {
    for (ScheduledTask<?> timer; timers != null && (timer = timers.any()) != null; ) {
      timers.remove(timer);
      timer.cancel(false);
    }
  }
}
