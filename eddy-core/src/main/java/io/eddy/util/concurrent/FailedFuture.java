package io.eddy.util.concurrent;

/** A future that has already failed. Any thread may call it. */
public final class FailedFuture<V> extends DefaultPromise<V> {
  public FailedFuture(EventExecutor executor, Throwable cause) {
    super(executor);
    tryFailure(cause);
  }
}
