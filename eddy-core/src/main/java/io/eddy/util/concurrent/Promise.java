package io.eddy.util.concurrent;

import org.jspecify.annotations.Nullable;

/**
 * A {@link Future} that its holder completes, from any thread. Get one from {@link
 * EventExecutor#newPromise}. The first outcome wins: after it the {@code set} methods throw, and
 * the {@code try} methods return false.
 *
 * {@snippet :
 * Promise<String> reply = ctx.executor().newPromise();
 * ctx.executor().schedule(() -> reply.tryFailure(new TimeoutException()), 5, SECONDS);
 * reply.trySuccess("pong"); // when the answer comes, unless the timer was first
 * }
 */
public interface Promise<V> extends Future<V> {
  /**
   * Completes the future with this result, and tells its listeners.
   *
   * @throws IllegalStateException if it is done already
   */
  Promise<V> setSuccess(@Nullable V result);

  /** Completes the future with this result. Returns false, and changes nothing, if it is done. */
  boolean trySuccess(@Nullable V result);

  /**
   * Fails the future, and tells its listeners.
   *
   * @throws IllegalStateException if it is done already
   */
  Promise<V> setFailure(Throwable cause);

  /** Fails the future. Returns false, and changes nothing, if it is done. */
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
