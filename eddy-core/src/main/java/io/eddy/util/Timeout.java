package io.eddy.util;

/** One scheduled run of a {@link TimerTask}. Any thread may call it. */
public interface Timeout {
  Timer timer();

  TimerTask task();

  /** Whether the task has been started. */
  boolean isExpired();

  boolean isCancelled();

  /** Keeps the task from running. Returns false if it has started, or was cancelled already. */
  boolean cancel();
}
