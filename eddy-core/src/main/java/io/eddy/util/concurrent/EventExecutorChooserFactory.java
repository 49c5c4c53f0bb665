package io.eddy.util.concurrent;

/**
 * Decides which member of a group gets the next channel or task. It runs on the thread that makes
 * the group.
 */
@FunctionalInterface
public interface EventExecutorChooserFactory {
  /** Called once for a group, with all of its members. */
  EventExecutorChooser newChooser(EventExecutor[] executors);

  /** Picks a member for {@link EventExecutorGroup#next}. Several threads may call it at once. */
  @FunctionalInterface
  interface EventExecutorChooser {
    /** Returns one of the group's members, and never null. */
    EventExecutor next();
  }
}
