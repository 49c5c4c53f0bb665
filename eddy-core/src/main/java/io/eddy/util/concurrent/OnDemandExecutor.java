package io.eddy.util.concurrent;

import static java.util.Objects.requireNonNull;

import io.eddy.util.concurrent.internal.StandIns;
import io.eddy.util.internal.Essential;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs tasks and timers in order, on a thread that exists only while there are any. */
abstract class OnDemandExecutor extends AbstractScheduledEventExecutor
    implements OrderedEventExecutor {
  private final ThreadFactory threads;
  private final long idleNanos;
  private final Queue<Runnable> tasks = new ArrayDeque<>(2); // guarded by this
  private volatile @Nullable Thread thread; // changed under this object's lock
  private @Nullable StandIns startedAmong; // guarded by this

  OnDemandExecutor(@Nullable EventExecutorGroup parent, ThreadFactory threads, long idleNanos) {
    super(parent);
    this.threads = threads;
    this.idleNanos = idleNanos;
  }

  /** A task is about to be queued, and a thread started if there is none. Throws to refuse it. */
  void admit(boolean starting) {}

  /** An admitted task has run, or could not be queued. */
  void ran() {}

  /** The thread has ended, or could not be started. */
  void retired() {}

  @Override
  public void execute(Runnable task) {
    requireNonNull(task, "task");
    Thread running;
    synchronized (this) {
      running = thread;
      StandIns standIns = StandIns.current();
      if (running == null) {
        if (standIns != null) standIns.starting(this, true); // The thread ends with its work.
        startedAmong = standIns;
      } else if (standIns != null && standIns != startedAmong) {
        standIns.givingTask(this);
      }
      admit(running == null);
      if (running == null) start();
      tasks.add(task);
    }
    LockSupport.unpark(running);
  }

  private void start() {
    try {
      Thread fresh = threads.newThread(this::run);
      fresh.start();
      thread = fresh;
    } catch (Throwable failure) {
      ran();
      retired();
      throw new RejectedExecutionException("No thread could be started: " + failure, failure);
    }
  }

  private void run() {
    for (long idleSince = System.nanoTime(); ; ) {
      Runnable task = nextTask();
      if (task != null) {
        Thread.interrupted(); // The last task may have left one.
        safeExecute(task);
        ran();
      }
      if (isShutdown()) cancelScheduledTasks();
      long untilTimer = nanosUntilNextTimer();
      if (untilTimer == 0) runTimerBehindTasks();
      if (task != null || untilTimer == 0) {
        if (idleNanos > 0) idleSince = System.nanoTime();
        continue;
      }
      long wait =
          untilTimer != Long.MAX_VALUE ? untilTimer : idleNanos - (System.nanoTime() - idleSince);
      if (wait <= 0 && tryRetire()) break;
      Thread.interrupted(); // A task may have left one.
      if (pendingTasks() == 0 && !isShutdown()) LockSupport.parkNanos(this, wait);
    }
    retired();
  }

  private void runTimerBehindTasks() {
    Runnable timer = pollScheduledTask(ticker().nanoTime());
    if (timer != null && !Essential.offer(this, timer::run)) ((Future<?>) timer).cancel(false);
  }

  private synchronized @Nullable Runnable nextTask() {
    return tasks.poll();
  }

  private synchronized boolean tryRetire() {
    if (!tasks.isEmpty()) return false;
    thread = null;
    startedAmong = null;
    return true;
  }

  final @Nullable Thread thread() {
    return thread;
  }

  public final synchronized int pendingTasks() {
    return tasks.size();
  }

  @Override
  public boolean inEventLoop(Thread candidate) {
    return candidate == thread;
  }
}
