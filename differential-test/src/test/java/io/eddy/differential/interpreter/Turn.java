package io.eddy.differential.interpreter;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.testkit.Await;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.SingleThreadEventExecutor;
import java.util.concurrent.CompletableFuture;

/** Keeps an executor still except in its turn, so that threads interleave in only one way. */
final class Turn {
  final SingleThreadEventExecutor executor;
  private CompletableFuture<Void> release;
  private Future<?> submitted;

  Turn(EventExecutor executor) {
    this.executor = (SingleThreadEventExecutor) executor;
    hold();
  }

  boolean hasTasks() {
    return executor.pendingTasks() > 0;
  }

  /** Queues a task that the next turn finishes before it adds any of its own. */
  void submit(Runnable task) {
    submitted = executor.submit(task);
  }

  /** Lets the executor run until it has no tasks. */
  void take() {
    release();
    if (submitted != null) submitted.syncUninterruptibly();
    // A timer runs between batches of tasks, and so after what the loop put off until then.
    executor.schedule(() -> {}, 0, SECONDS).syncUninterruptibly();
    hold();
  }

  void release() {
    release.complete(null);
  }

  void hold() {
    var held = new CompletableFuture<Void>();
    var released = new CompletableFuture<Void>();
    release = released;
    executor.execute(() -> waitWhenIdle(held, released));
    held.orTimeout(Await.PATIENCE.toSeconds(), SECONDS).join();
  }

  private void waitWhenIdle(CompletableFuture<Void> held, CompletableFuture<Void> released) {
    if (hasTasks()) {
      executor.execute(() -> waitWhenIdle(held, released));
    } else {
      held.complete(null);
      released.join();
    }
  }

  void shutDown() {
    release();
    executor.parent().shutdownGracefully(0, 5, SECONDS).syncUninterruptibly();
  }
}
