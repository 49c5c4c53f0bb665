package io.eddy.util.concurrent;

import org.jspecify.annotations.Nullable;

/** A {@link ProgressiveFuture} that its holder advances and completes. Any thread may call it. */
public interface ProgressivePromise<V> extends Promise<V>, ProgressiveFuture<V> {
  /** As {@link #tryProgress}, but throws where that returns false. */
  ProgressivePromise<V> setProgress(long progress, long total);

  /**
   * Tells the listeners. A negative total means an unknown one. Returns false if the promise is
   * done, or the progress is negative or past the total.
   */
  boolean tryProgress(long progress, long total);

  @Override
  ProgressivePromise<V> setSuccess(@Nullable V result);

  @Override
  ProgressivePromise<V> setFailure(Throwable cause);

  @Override
  ProgressivePromise<V> addListener(GenericFutureListener<? extends Future<? super V>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ProgressivePromise<V> addListeners(
      GenericFutureListener<? extends Future<? super V>>... listeners);

  @Override
  ProgressivePromise<V> removeListener(GenericFutureListener<? extends Future<? super V>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ProgressivePromise<V> removeListeners(
      GenericFutureListener<? extends Future<? super V>>... listeners);

  @Override
  ProgressivePromise<V> sync() throws InterruptedException;

  @Override
  ProgressivePromise<V> syncUninterruptibly();

  @Override
  ProgressivePromise<V> await() throws InterruptedException;

  @Override
  ProgressivePromise<V> awaitUninterruptibly();
}
