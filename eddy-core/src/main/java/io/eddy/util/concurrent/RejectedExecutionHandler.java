package io.eddy.util.concurrent;

/** Decides what happens to a task that a full queue has no room for. It runs on the submitter. */
@FunctionalInterface
public interface RejectedExecutionHandler {
  void rejected(Runnable task, SingleThreadEventExecutor executor);
}
