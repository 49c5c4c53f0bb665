package io.eddy.util.concurrent;

import org.jspecify.annotations.Nullable;

/** A future that has already succeeded. Any thread may call it. */
public final class SucceededFuture<V> extends DefaultPromise<V> {
  public SucceededFuture(EventExecutor executor, @Nullable V result) {
    super(executor);
    trySuccess(result);
  }
}
