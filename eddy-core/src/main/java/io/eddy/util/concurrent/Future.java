package io.eddy.util.concurrent;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The result of an asynchronous operation. It is pending at first, and then succeeds, fails or is
 * cancelled, once and for good. Any thread may use it.
 *
 * {@snippet :
 * group.submit(() -> 6 * 7).addListener(done -> {
 *   if (done.isSuccess()) System.out.println(done.getNow());
 *   else done.cause().printStackTrace();
 * });
 * }
 *
 * <p>On an event loop, use listeners. Waiting there stops all of the loop's channels, and waiting
 * for something that the same loop must finish throws {@link BlockingOperationException}.
 */
public interface Future<V> extends java.util.concurrent.Future<V> {
  /** Whether the operation is done, and neither failed nor was cancelled. */
  boolean isSuccess();

  /**
   * Whether {@code cancel} would still work: the future is pending, and has not been made
   * uncancellable.
   */
  boolean isCancellable();

  /**
   * Why the operation failed, or null if it succeeded or is pending. After a cancellation it is a
   * {@link CancellationException}.
   */
  @Nullable Throwable cause();

  /** The result, without waiting. Null if the future is pending or has failed. */
  @Nullable V getNow();

  /**
   * Has the listener called once the future is done, even if it is done already. Listeners run on
   * the future's executor, in the order they were added, and what they throw is logged. On that
   * executor, a listener for a finished future may run before this returns.
   */
  Future<V> addListener(GenericFutureListener<? extends Future<? super V>> listener);

  /** Adds each listener in turn, as {@link #addListener} does. */
  @SuppressWarnings("unchecked")
  Future<V> addListeners(GenericFutureListener<? extends Future<? super V>>... listeners);

  /** Removes one occurrence of a listener that has not run yet. Otherwise it does nothing. */
  Future<V> removeListener(GenericFutureListener<? extends Future<? super V>> listener);

  /** Removes each listener in turn, as {@link #removeListener} does. */
  @SuppressWarnings("unchecked")
  Future<V> removeListeners(GenericFutureListener<? extends Future<? super V>>... listeners);

  /**
   * Waits until the future is done, and throws its cause if it failed. The cause is thrown as it
   * is, even if it is a checked exception that this method does not declare.
   *
   * @throws BlockingOperationException on the thread that would have to complete it
   */
  Future<V> sync() throws InterruptedException;

  /** Like {@link #sync}, but an interrupt does not end the wait. It stays set for the caller. */
  Future<V> syncUninterruptibly();

  /**
   * Waits until the future is done. A failure is not thrown: check {@link #isSuccess} afterwards.
   *
   * @throws BlockingOperationException on the thread that would have to complete it
   */
  Future<V> await() throws InterruptedException;

  /** Like {@link #await()}, but an interrupt does not end the wait. It stays set for the caller. */
  Future<V> awaitUninterruptibly();

  /**
   * Waits for at most this long, and returns whether the future is done. Running out of time does
   * not cancel the operation.
   */
  boolean await(long timeout, TimeUnit unit) throws InterruptedException;

  /**
   * Waits for at most this long, and returns whether the future is done. Running out of time does
   * not cancel the operation.
   */
  default boolean await(long timeoutMillis) throws InterruptedException {
    return await(timeoutMillis, MILLISECONDS);
  }

  /**
   * Waits for at most this long, and returns whether the future is done. Running out of time does
   * not cancel the operation.
   */
  default boolean await(Duration timeout) throws InterruptedException {
    return await(NANOSECONDS.convert(timeout), NANOSECONDS);
  }

  /** Waits for at most this long, even if interrupted, and returns whether the future is done. */
  boolean awaitUninterruptibly(long timeout, TimeUnit unit);

  /** Waits for at most this long, even if interrupted, and returns whether the future is done. */
  default boolean awaitUninterruptibly(long timeoutMillis) {
    return awaitUninterruptibly(timeoutMillis, MILLISECONDS);
  }

  /** A JDK future with the same outcome. Cancelling it tries to cancel this one. */
  default CompletableFuture<@Nullable V> toCompletableFuture() {
    CompletableFuture<@Nullable V> copy = new CompletableFuture<>();
    FutureListener<V> forward =
        _ -> {
          Throwable cause = cause();
          if (cause == null) copy.complete(getNow());
          else copy.completeExceptionally(cause);
        };
    addListener(forward);
    copy.whenComplete((_, _) -> {
      if (copy.isCancelled()) cancel(false);
    });
    return copy;
  }
}
