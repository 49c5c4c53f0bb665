package io.eddy.util.concurrent;

/**
 * A future that tells each {@link GenericProgressiveFutureListener} of its progress. Any thread may
 * call it.
 */
public interface ProgressiveFuture<V> extends Future<V> {
  @Override
  ProgressiveFuture<V> addListener(GenericFutureListener<? extends Future<? super V>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ProgressiveFuture<V> addListeners(
      GenericFutureListener<? extends Future<? super V>>... listeners);

  @Override
  ProgressiveFuture<V> removeListener(GenericFutureListener<? extends Future<? super V>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ProgressiveFuture<V> removeListeners(
      GenericFutureListener<? extends Future<? super V>>... listeners);

  @Override
  ProgressiveFuture<V> sync() throws InterruptedException;

  @Override
  ProgressiveFuture<V> syncUninterruptibly();

  @Override
  ProgressiveFuture<V> await() throws InterruptedException;

  @Override
  ProgressiveFuture<V> awaitUninterruptibly();
}
