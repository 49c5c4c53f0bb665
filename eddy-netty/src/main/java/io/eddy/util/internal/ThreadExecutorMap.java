package io.eddy.util.internal;

import io.eddy.util.concurrent.EventExecutor;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Knows the executor that the calling thread belongs to. */
@SuppressWarnings("overloads")
public final class ThreadExecutorMap {
  private static final ThreadLocal<@Nullable EventExecutor> CURRENT = new ThreadLocal<>();

  private ThreadExecutorMap() {}

  public static @Nullable EventExecutor currentExecutor() {
    return CURRENT.get();
  }

  /** Returns the one before. */
  public static @Nullable EventExecutor setCurrentExecutor(@Nullable EventExecutor executor) {
    EventExecutor previous = CURRENT.get();
    if (executor == null) CURRENT.remove();
    else CURRENT.set(executor);
    return previous;
  }

  /** A task during which the executor is the current one. */
  public static Runnable apply(Runnable task, EventExecutor executor) {
    return () -> {
      EventExecutor previous = setCurrentExecutor(executor);
      try {
        task.run();
      } finally {
        setCurrentExecutor(previous);
      }
    };
  }

  public static Executor apply(Executor threads, EventExecutor executor) {
    return task -> threads.execute(apply(task, executor));
  }

  public static ThreadFactory apply(ThreadFactory threads, EventExecutor executor) {
    return task -> threads.newThread(apply(task, executor));
  }
}
