package io.eddy.util.concurrent;

import org.jspecify.annotations.Nullable;

/**
 * An executor that knows its own thread and makes promises whose listeners run there. Any thread
 * may call it.
 */
public interface EventExecutor extends EventExecutorGroup {
  @Nullable EventExecutorGroup parent();

  default boolean inEventLoop() {
    return inEventLoop(Thread.currentThread());
  }

  boolean inEventLoop(Thread thread);

  default <V> Promise<V> newPromise() {
    return new DefaultPromise<>(this);
  }

  default <V> ProgressivePromise<V> newProgressivePromise() {
    return new DefaultProgressivePromise<>(this);
  }

  default <V> Future<V> newSucceededFuture(@Nullable V result) {
    return new SucceededFuture<>(this, result);
  }

  default <V> Future<V> newFailedFuture(Throwable cause) {
    return new FailedFuture<>(this, cause);
  }
}
