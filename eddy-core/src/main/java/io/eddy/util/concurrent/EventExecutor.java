package io.eddy.util.concurrent;

import org.jspecify.annotations.Nullable;

/**
 * An executor that knows its own thread and makes promises whose listeners run there. Any thread
 * may call it.
 */
public interface EventExecutor extends EventExecutorGroup {
  /** The group that this executor is a member of, or null if it has none. */
  @Nullable EventExecutorGroup parent();

  /** Whether the calling thread is this executor's own, and so may touch the state that it owns. */
  default boolean inEventLoop() {
    return inEventLoop(Thread.currentThread());
  }

  /** Whether the given thread is the one that runs this executor's tasks. */
  boolean inEventLoop(Thread thread);

  /** Returns a pending promise whose listeners will run on this executor. */
  default <V> Promise<V> newPromise() {
    return new DefaultPromise<>(this);
  }

  /** Like {@link #newPromise}, for an operation that also reports its progress. */
  default <V> ProgressivePromise<V> newProgressivePromise() {
    return new DefaultProgressivePromise<>(this);
  }

  /** Returns a future that has this result already. Its listeners run on this executor. */
  default <V> Future<V> newSucceededFuture(@Nullable V result) {
    return new SucceededFuture<>(this, result);
  }

  /** Returns a future that has failed already. Its listeners run on this executor. */
  default <V> Future<V> newFailedFuture(Throwable cause) {
    return new FailedFuture<>(this, cause);
  }
}
