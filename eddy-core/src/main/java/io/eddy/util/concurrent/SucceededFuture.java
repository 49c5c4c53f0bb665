package io.eddy.util.concurrent;

import org.jspecify.annotations.Nullable;

/** A future that has already succeeded. Any thread may call it. */
public final class SucceededFuture<V> extends DefaultPromise<V> {
  /** Without an executor, a listener runs on the thread that adds it. */
  public SucceededFuture(@Nullable EventExecutor executor, @Nullable V result) {
    super(executor != null ? executor : ImmediateEventExecutor.INSTANCE);
    trySuccess(result);
  }
}
