package io.eddy.util.concurrent;

import org.jspecify.annotations.Nullable;

/** A future that any thread may complete. The {@code set} methods throw if it is already done. */
public interface Promise<V> extends Future<V> {
  Promise<V> setSuccess(@Nullable V result);

  boolean trySuccess(@Nullable V result);

  Promise<V> setFailure(Throwable cause);

  boolean tryFailure(Throwable cause);

  /** Forbids cancelling from now on. Returns false if it is already cancelled. */
  boolean setUncancellable();

  @Override
  Promise<V> addListener(GenericFutureListener<? extends Future<? super V>> listener);

  @Override
  @SuppressWarnings("unchecked")
  Promise<V> addListeners(GenericFutureListener<? extends Future<? super V>>... listeners);

  @Override
  Promise<V> removeListener(GenericFutureListener<? extends Future<? super V>> listener);

  @Override
  @SuppressWarnings("unchecked")
  Promise<V> removeListeners(GenericFutureListener<? extends Future<? super V>>... listeners);

  @Override
  Promise<V> await() throws InterruptedException;

  @Override
  Promise<V> awaitUninterruptibly();

  @Override
  Promise<V> sync() throws InterruptedException;

  @Override
  Promise<V> syncUninterruptibly();
}
