package io.eddy.util.concurrent;

import org.jspecify.annotations.Nullable;

/** A future that has already failed. Any thread may call it. */
public final class FailedFuture<V> extends DefaultPromise<V> {
  /** Without an executor, a listener runs on the thread that adds it. */
  public FailedFuture(@Nullable EventExecutor executor, Throwable cause) {
    super(executor != null ? executor : ImmediateEventExecutor.INSTANCE);
    tryFailure(cause);
  }
}
