package io.eddy.util.concurrent;

import java.util.concurrent.RejectedExecutionException;

/** The standard {@link RejectedExecutionHandler}. Any thread may call it. */
public final class RejectedExecutionHandlers {
  private RejectedExecutionHandlers() {}

  /** Throws {@link RejectedExecutionException}. */
  public static RejectedExecutionHandler reject() {
    return Reject.INSTANCE;
  }

  private enum Reject implements RejectedExecutionHandler {
    INSTANCE;

    @Override
    public void rejected(Runnable task, SingleThreadEventExecutor executor) {
      throw new RejectedExecutionException(
          executor
              + " is full, with "
              + executor.pendingTasks()
              + " tasks. Submit more slowly, or raise maxPendingTasks.");
    }
  }
}
