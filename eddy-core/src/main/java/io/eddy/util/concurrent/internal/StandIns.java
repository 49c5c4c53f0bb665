package io.eddy.util.concurrent.internal;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.RejectedExecutionHandler;
import io.eddy.util.internal.Simulator;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The extension point by which a {@link Simulator} supplies the executors that its program makes.
 * The core asks only where it makes or starts a thread, or gives one a task.
 */
public interface StandIns {
  /** Those of the calling thread's simulation, if any. */
  static @Nullable StandIns current() {
    return Simulator.current() instanceof StandIns standIns ? standIns : null;
  }

  /** Stands in for a {@code DefaultEventExecutor}. */
  EventExecutor executor(
      @Nullable EventExecutorGroup parent,
      Executor threadSource,
      int maxPendingTasks,
      RejectedExecutionHandler whenFull);

  /** Stands in for a group that makes a new executor for each use. */
  EventExecutorGroup executorPerUse(Executor threadSource);

  /** The size of a group that was given none. */
  int processors();

  /**
   * An executor that is no stand-in is about to start its thread. Throws to refuse that.
   *
   * @param isLocal whether the thread would serve nothing but this simulation
   */
  void starting(EventExecutor executor, boolean isLocal);

  /** An executor that was made elsewhere is about to be given a task. Throws to refuse that. */
  void givingTask(EventExecutor executor);
}
