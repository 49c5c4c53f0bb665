package io.eddy.util.concurrent;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;

/**
 * Executors that share their work and their lifetime. A task or timer that is given to the group
 * goes to its {@link #next} member. Any thread may call it.
 *
 * <p>What a task throws fails its future or, after {@code execute}, is logged. Once the group has
 * shut down, new tasks are refused with {@link RejectedExecutionException}.
 */
public interface EventExecutorGroup extends ScheduledExecutorService, Iterable<EventExecutor> {
  /** Chooses a member, by default each in turn. Keep the result to run several tasks in order. */
  EventExecutor next();

  @Override
  Iterator<EventExecutor> iterator();

  /**
   * The clock that timers follow. Use it in place of {@code System.nanoTime()}, and your code
   * follows the time of a test or a simulation too.
   */
  default Ticker ticker() {
    return Ticker.systemTicker();
  }

  /** Random numbers for jitter and the like, not for secrets. A simulation seeds them. */
  default RandomGenerator random() {
    return () -> ThreadLocalRandom.current().nextLong();
  }

  /**
   * Starts to shut down, and returns the {@link #terminationFuture}. It closes every channel, runs
   * the remaining tasks and cancels timers. There is no quiet period, so an idle group ends at
   * once. It waits for what closed channels have yet to send, and gives up after 15 seconds in
   * which none has sent anything.
   */
  default Future<?> shutdownGracefully() {
    return shutdownGracefully(0, Long.MAX_VALUE, NANOSECONDS);
  }

  /**
   * Closes every channel, runs the remaining tasks and the shutdown hooks, and cancels timers.
   * Tasks are still accepted until none has run for {@code quietPeriod}, or until {@code timeout}.
   * A timeout of {@code Long.MAX_VALUE} means 15 seconds without progress.
   *
   * @return the {@link #terminationFuture()}
   */
  Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit);

  /** The same as {@link #shutdownGracefully(long, long, TimeUnit)}. */
  default Future<?> shutdownGracefully(Duration quietPeriod, Duration timeout) {
    return shutdownGracefully(
        NANOSECONDS.convert(quietPeriod), NANOSECONDS.convert(timeout), NANOSECONDS);
  }

  /** Whether a shutdown has been asked for. It stays true after termination. */
  boolean isShuttingDown();

  /**
   * Succeeds once every member has ended. Wait for it before the process exits, or writes that are
   * still being sent are lost.
   */
  Future<?> terminationFuture();

  /** Like {@link #shutdownGracefully()}, but new tasks are rejected at once. */
  @Override
  default void shutdown() {
    shutdownGracefully();
  }

  /** Shuts down without waiting for slow peers. Accepted tasks still run, so none is returned. */
  @Override
  default List<Runnable> shutdownNow() {
    shutdown();
    shutdownGracefully(0, 0, SECONDS);
    return List.of();
  }

  /** Shuts down gracefully and waits for the end. */
  @Override
  default void close() {
    shutdownGracefully().awaitUninterruptibly();
  }

  @Override
  default boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return terminationFuture().await(timeout, unit);
  }

  @Override
  Future<?> submit(Runnable task);

  @Override
  <T> Future<T> submit(Runnable task, T result);

  @Override
  <T> Future<T> submit(Callable<T> task);

  @Override
  ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit);

  @Override
  <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit);

  /** Runs the task once, after the delay. Cancelling the future frees the timer. */
  default ScheduledFuture<?> schedule(Runnable task, Duration delay) {
    return schedule(task, NANOSECONDS.convert(delay), NANOSECONDS);
  }

  @Override
  ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long delay, long period, TimeUnit unit);

  @Override
  ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long delay, long pause, TimeUnit unit);
}
