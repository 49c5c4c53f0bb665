package io.eddy.util.concurrent;

import io.eddy.util.internal.Simulator;
import java.util.concurrent.Callable;
import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/** A submitted task and its future. */
final class PromiseTask<V> extends DefaultPromise<V> implements RunnableFuture<V> {
  private @Nullable Callable<V> work;

  PromiseTask(EventExecutor executor, Callable<V> work) {
    super(executor);
    this.work = work;
  }

  @Override
  public void run() {
    Callable<V> current = work;
    work = null; // A kept future must not keep what its task captured.
    if (current == null || !setUncancellable()) return;
    try {
      trySuccess(current.call());
    } catch (Throwable failure) {
      Simulator.reportThrown(failure, true);
      tryFailure(failure);
    }
  }
}
