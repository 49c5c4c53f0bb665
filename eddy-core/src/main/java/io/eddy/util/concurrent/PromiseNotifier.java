package io.eddy.util.concurrent;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;

/** A listener that gives a future's outcome to other promises. Any thread may call it. */
public class PromiseNotifier<V, F extends Future<V>> implements GenericFutureListener<F> {
  private final List<Promise<? super V>> promises = new ArrayList<>();

  @SafeVarargs
  public PromiseNotifier(Promise<? super V>... promises) {
    for (Promise<? super V> promise : promises) this.promises.add(requireNonNull(promise));
  }

  /** Completes the promise as the future completes, and cancels the future if the promise is. */
  public static <V, F extends Future<V>> F cascade(F future, Promise<? super V> promise) {
    future.addListener(new PromiseNotifier<V, Future<V>>(promise));
    promise.addListener(_ -> {
      if (promise.isCancelled()) future.cancel(false);
    });
    return future;
  }

  @Override
  public void operationComplete(F future) throws Exception {
    Throwable cause = future.cause();
    for (Promise<? super V> promise : promises) {
      if (cause == null) promise.trySuccess(future.getNow());
      else if (!future.isCancelled() || !promise.cancel(false)) promise.tryFailure(cause);
    }
  }
}
