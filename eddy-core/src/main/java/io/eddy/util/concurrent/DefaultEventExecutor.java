package io.eddy.util.concurrent;

import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** One thread for tasks and timers, with no I/O. Any thread may call it. */
public final class DefaultEventExecutor extends SingleThreadEventExecutor {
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
}
