package io.eddy.util.concurrent;

import io.eddy.util.concurrent.internal.StandIns;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * A pool of {@link DefaultEventExecutor}s, for work that must stay off the loops. Any thread may
 * call it.
 */
public class DefaultEventExecutorGroup extends MultithreadEventExecutorGroup {
  public DefaultEventExecutorGroup(int nThreads) {
    this(nThreads, null);
  }

  public DefaultEventExecutorGroup(int nThreads, @Nullable ThreadFactory threadFactory) {
    this(nThreads, threadFactory, Integer.MAX_VALUE, RejectedExecutionHandlers.reject());
  }

  public DefaultEventExecutorGroup(
      int nThreads,
      @Nullable ThreadFactory threadFactory,
      int maxPendingTasks,
      RejectedExecutionHandler whenFull) {
    super(
        nThreads,
        threadsFrom(threadFactory),
        DefaultEventExecutorChooserFactory.INSTANCE,
        (group, threads) -> {
          StandIns standIns = StandIns.current();
          return standIns == null
              ? new DefaultEventExecutor(group, threads, maxPendingTasks, whenFull)
              : standIns.executor(group, threads, maxPendingTasks, whenFull);
        });
  }
}
