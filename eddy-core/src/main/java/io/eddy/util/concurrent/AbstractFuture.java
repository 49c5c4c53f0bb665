package io.eddy.util.concurrent;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A base for futures of your own, which supplies the JDK's {@code get}. Any thread may call it. */
public abstract class AbstractFuture<V> implements Future<V> {
  public AbstractFuture() {}

  @Override
  public V get() throws InterruptedException, ExecutionException {
    if (!isDone()) await();
    return resultForJdk();
  }

  @Override
  public V get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (!isDone() && !await(timeout, unit))
      throw new TimeoutException("Not done after " + timeout + " " + unit);
    return resultForJdk();
  }

  @SuppressWarnings("NullAway") // As in the JDK's futures, a task without a result yields null.
  private V resultForJdk() throws ExecutionException {
    Throwable failure = cause();
    if (failure instanceof CancellationException cancelled) throw cancelled;
    if (failure != null) throw new ExecutionException(failure);
    return getNow();
  }
}
