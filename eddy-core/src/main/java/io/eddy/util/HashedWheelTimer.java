package io.eddy.util;

import static java.util.Objects.requireNonNull;

import io.eddy.util.concurrent.DefaultEventExecutor;
import io.eddy.util.concurrent.DefaultThreadFactory;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.ImmediateExecutor;
import io.eddy.util.concurrent.RejectedExecutionHandlers;
import io.eddy.util.concurrent.ThreadPerTaskExecutor;
import io.eddy.util.concurrent.internal.StandIns;
import io.eddy.util.internal.Log;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Timer} with a thread of its own, which starts on first use and runs until {@link #stop}.
 * Deadlines are not rounded to ticks, so a tick duration and a wheel size are accepted and make no
 * difference. Any thread may call it.
 *
 * <p>For a timeout that belongs to a channel, {@code ctx.executor().schedule} is simpler: the task
 * then runs on the same thread as the handler.
 */
public class HashedWheelTimer implements Timer {
  private static final Log LOG = new Log(HashedWheelTimer.class);

  private final EventExecutor executor;
  private final boolean ownsExecutor;
  private final long maxPending;
  private final Executor taskExecutor;

  /** Whoever removes a timeout from here decides whether it runs. Guarded by this. */
  private final Set<Entry> pending = new LinkedHashSet<>();

  private boolean stopped; // guarded by this

  public HashedWheelTimer() {
    this(new DefaultThreadFactory(HashedWheelTimer.class));
  }

  public HashedWheelTimer(long tickDuration, TimeUnit unit) {
    this();
  }

  public HashedWheelTimer(long tickDuration, TimeUnit unit, int ticksPerWheel) {
    this();
  }

  public HashedWheelTimer(ThreadFactory threads) {
    this(executorOn(threads), true, 0, ImmediateExecutor.INSTANCE);
  }

  public HashedWheelTimer(ThreadFactory threads, long tickDuration, TimeUnit unit) {
    this(threads);
  }

  public HashedWheelTimer(
      ThreadFactory threads, long tickDuration, TimeUnit unit, int ticksPerWheel) {
    this(threads);
  }

  /** {@code leakDetection} makes no difference. */
  public HashedWheelTimer(
      ThreadFactory threads,
      long tickDuration,
      TimeUnit unit,
      int ticksPerWheel,
      boolean leakDetection) {
    this(threads);
  }

  /** With a positive {@code maxPendingTimeouts}, further timeouts are rejected. */
  public HashedWheelTimer(
      ThreadFactory threads,
      long tickDuration,
      TimeUnit unit,
      int ticksPerWheel,
      boolean leakDetection,
      long maxPendingTimeouts) {
    this(executorOn(threads), true, maxPendingTimeouts, ImmediateExecutor.INSTANCE);
  }

  /** The tasks run on {@code taskExecutor}, which stopping the timer leaves running. */
  public HashedWheelTimer(
      ThreadFactory threads,
      long tickDuration,
      TimeUnit unit,
      int ticksPerWheel,
      boolean leakDetection,
      long maxPendingTimeouts,
      Executor taskExecutor) {
    this(executorOn(threads), true, maxPendingTimeouts, taskExecutor);
  }

  /** Runs on an existing executor, and by its clock. Stopping the timer leaves that running. */
  public HashedWheelTimer(EventExecutor executor) {
    this(executor, false, 0, ImmediateExecutor.INSTANCE);
  }

  private HashedWheelTimer(
      EventExecutor executor, boolean ownsExecutor, long maxPending, Executor taskExecutor) {
    this.executor = executor;
    this.ownsExecutor = ownsExecutor;
    this.maxPending = maxPending > 0 ? maxPending : Long.MAX_VALUE;
    this.taskExecutor = requireNonNull(taskExecutor, "taskExecutor");
  }

  private static EventExecutor executorOn(ThreadFactory threads) {
    StandIns standIns = StandIns.current();
    return standIns == null
        ? new DefaultEventExecutor(threads)
        : standIns.executor(
            null,
            new ThreadPerTaskExecutor(threads),
            Integer.MAX_VALUE,
            RejectedExecutionHandlers.reject());
  }

  /** Starts the thread now instead of on first use. */
  public synchronized void start() {
    checkNotStopped();
    executor.execute(() -> {});
  }

  @Override
  public synchronized Timeout newTimeout(TimerTask task, long delay, TimeUnit unit) {
    checkNotStopped();
    if (pending.size() >= maxPending)
      throw new RejectedExecutionException(
          "The timer has its limit of " + maxPending + " pending timeouts");
    var entry = new Entry(requireNonNull(task, "task"));
    entry.timer = executor.schedule(entry, delay, unit);
    pending.add(entry);
    return entry;
  }

  private void checkNotStopped() {
    if (stopped) throw new IllegalStateException("The timer has been stopped");
  }

  public synchronized long pendingTimeouts() {
    return pending.size();
  }

  @Override
  public Set<Timeout> stop() {
    if (ownsExecutor && executor.inEventLoop())
      throw new IllegalStateException("A TimerTask cannot stop its own timer");
    Set<Timeout> unrun;
    synchronized (this) {
      stopped = true;
      unrun = new LinkedHashSet<>(pending);
      unrun.forEach(Timeout::cancel);
    }
    if (ownsExecutor) executor.close();
    return unrun;
  }

  private final class Entry implements Timeout, Runnable {
    private final TimerTask task;
    private @Nullable Future<?> timer;
    private volatile boolean expired;
    private volatile boolean cancelled;

    Entry(TimerTask task) {
      this.task = task;
    }

    @Override
    public void run() {
      synchronized (HashedWheelTimer.this) {
        if (!pending.remove(this)) return;
        expired = true;
      }
      try {
        taskExecutor.execute(this::runTask);
      } catch (RuntimeException refused) {
        LOG.warn("The timer task " + task.getClass().getName() + " could not be run", refused);
      }
    }

    private void runTask() {
      try {
        task.run(this);
      } catch (Throwable failure) {
        LOG.warn("The timer task " + task.getClass().getName() + " threw", failure);
      }
    }

    @Override
    public boolean cancel() {
      synchronized (HashedWheelTimer.this) {
        if (!pending.remove(this)) return false;
        cancelled = true;
        requireNonNull(timer).cancel(false);
        return true;
      }
    }

    @Override
    public Timer timer() {
      return HashedWheelTimer.this;
    }

    @Override
    public TimerTask task() {
      return task;
    }

    @Override
    public boolean isExpired() {
      return expired;
    }

    @Override
    public boolean isCancelled() {
      return cancelled;
    }
  }
}
