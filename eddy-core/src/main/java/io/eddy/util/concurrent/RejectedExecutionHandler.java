package io.eddy.util.concurrent;

/** Decides what happens to a task that a full queue has no room for. It runs on the submitter. */
@FunctionalInterface
public interface RejectedExecutionHandler {
  /** Called in place of queueing the task. Unless this throws, the submitter is not told. */
  void rejected(Runnable task, SingleThreadEventExecutor executor);
}
