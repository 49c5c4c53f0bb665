package io.eddy.util.concurrent;

import org.jspecify.annotations.Nullable;

/**
 * Completes one promise when several futures are all done. If any failed, the promise fails with
 * the first failure. Any thread may call it.
 *
 * {@snippet :
 * var combiner = new PromiseCombiner(ctx.executor());
 * combiner.addAll(ctx.write("head"), ctx.writeAndFlush("body"));
 * combiner.finish(ctx.newPromise().addListener(ChannelFutureListener.CLOSE));
 * }
 */
public final class PromiseCombiner {
  private final Promise<Void> all;
  private int pending = 1; // The extra one is finish(). All three are guarded by this.
  private boolean finished;
  private @Nullable Throwable firstFailure;

  public PromiseCombiner(EventExecutor executor) {
    all = executor.newPromise();
  }

  /**
   * Adds to what must be done first. Throws {@link IllegalStateException} after {@link #finish}.
   */
  public void add(Future<?> future) {
    synchronized (this) {
      checkNotFinished();
      pending++;
    }
    future.addListener(done -> countDown(done.cause()));
  }

  /**
   * Adds to what must be done first. Throws {@link IllegalStateException} after {@link #finish}.
   */
  public void addAll(Future<?>... futures) {
    for (Future<?> future : futures) add(future);
  }

  /** Ends the list of futures, and names the promise to complete. */
  public void finish(Promise<Void> aggregate) {
    synchronized (this) {
      checkNotFinished();
      finished = true;
    }
    all.addListener(new PromiseNotifier<Void, Future<Void>>(aggregate));
    countDown(null);
  }

  private void checkNotFinished() {
    if (finished) throw new IllegalStateException("finish() was already called");
  }

  private void countDown(@Nullable Throwable failure) {
    synchronized (this) {
      if (firstFailure == null) firstFailure = failure;
      if (--pending > 0) return;
      failure = firstFailure;
    }
    if (failure == null) all.trySuccess(null);
    else all.tryFailure(failure);
  }
}
