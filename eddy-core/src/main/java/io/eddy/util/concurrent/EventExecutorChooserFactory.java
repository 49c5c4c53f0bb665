package io.eddy.util.concurrent;

/**
 * Decides which member of a group gets the next channel or task. It runs on the thread that makes
 * the group.
 */
@FunctionalInterface
public interface EventExecutorChooserFactory {
  EventExecutorChooser newChooser(EventExecutor[] executors);

  /** Called from any thread. */
  @FunctionalInterface
  interface EventExecutorChooser {
    EventExecutor next();
  }
}
