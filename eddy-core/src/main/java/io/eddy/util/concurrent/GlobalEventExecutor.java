package io.eddy.util.concurrent;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.util.concurrent.internal.Everlasting;
import io.eddy.util.internal.Simulator;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A shared executor for small jobs that belong to no group. Its thread starts on demand and ends
 * after a second with no task and no timer. It cannot be shut down. In a simulation it stands for
 * an executor of the host that calls it. Any thread may call it.
 */
public final class GlobalEventExecutor extends OnDemandExecutor implements Everlasting {
  public static final GlobalEventExecutor INSTANCE = new GlobalEventExecutor();

  private GlobalEventExecutor() {
    super(null, new DefaultThreadFactory(GlobalEventExecutor.class), SECONDS.toNanos(1));
  }

  private static @Nullable EventExecutor simulated() {
    Simulator simulator = Simulator.current();
    return simulator == null ? null : (EventExecutor) simulator.globalExecutor();
  }

  @Override
  public void execute(Runnable task) {
    EventExecutor simulated = simulated();
    if (simulated == null) super.execute(task);
    else simulated.execute(task);
  }

  @Override
  public boolean inEventLoop(Thread candidate) {
    EventExecutor simulated = simulated();
    return simulated == null ? super.inEventLoop(candidate) : simulated.inEventLoop(candidate);
  }

  @Override
  public Ticker ticker() {
    EventExecutor simulated = simulated();
    return simulated == null ? Ticker.systemTicker() : simulated.ticker();
  }

  @Override
  public RandomGenerator random() {
    EventExecutor simulated = simulated();
    return simulated == null ? super.random() : simulated.random();
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    EventExecutor simulated = simulated();
    return simulated == null
        ? super.schedule(task, delay, unit)
        : simulated.schedule(task, delay, unit);
  }

  @Override
  public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
    EventExecutor simulated = simulated();
    return simulated == null
        ? super.schedule(task, delay, unit)
        : simulated.schedule(task, delay, unit);
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long delay, long period, TimeUnit unit) {
    EventExecutor simulated = simulated();
    return simulated == null
        ? super.scheduleAtFixedRate(task, delay, period, unit)
        : simulated.scheduleAtFixedRate(task, delay, period, unit);
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long delay, long pause, TimeUnit unit) {
    EventExecutor simulated = simulated();
    return simulated == null
        ? super.scheduleWithFixedDelay(task, delay, pause, unit)
        : simulated.scheduleWithFixedDelay(task, delay, pause, unit);
  }

  /** A real timer that a simulation cancels stays in the wheel, which is the real thread's. */
  @Override
  void disarm(ScheduledTask<?> timer) {
    if (Simulator.current() == null) super.disarm(timer);
  }

  /** Waits for the current thread, if any, to end. Returns whether it did. */
  public boolean awaitInactivity(long timeout, TimeUnit unit) throws InterruptedException {
    Thread current = thread();
    return current == null || current.join(Duration.ofNanos(unit.toNanos(timeout)));
  }
}
