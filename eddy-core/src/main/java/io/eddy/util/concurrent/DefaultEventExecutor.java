package io.eddy.util.concurrent;

import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread for tasks and timers, with no I/O. Any thread may call it. */
public final class DefaultEventExecutor extends SingleThreadEventExecutor {
  private volatile @Nullable Thread sleeper;

  public DefaultEventExecutor() {
    this(new DefaultThreadFactory(DefaultEventExecutor.class));
  }

  public DefaultEventExecutor(ThreadFactory threadFactory) {
    this(new ThreadPerTaskExecutor(threadFactory));
  }

  public DefaultEventExecutor(Executor executor) {
    this(null, executor, Integer.MAX_VALUE, RejectedExecutionHandlers.reject());
  }

  public DefaultEventExecutor(
      @Nullable EventExecutorGroup parent,
      Executor executor,
      int maxPendingTasks,
      RejectedExecutionHandler whenFull) {
    super(parent, executor, maxPendingTasks, whenFull);
  }

  @Override
  protected void enter() {
    sleeper = Thread.currentThread();
  }

  @Override
  protected void turn() {
    LockSupport.parkNanos(this, beginSleep());
    endSleep();
    queueDueTimers(ticker().nanoTime());
    runTasks(pendingTasks());
  }

  @Override
  protected void wakeup() {
    LockSupport.unpark(sleeper);
  }
}
