package io.eddy.util;

/** One scheduled run of a {@link TimerTask}. Any thread may call it. */
public interface Timeout {
  Timer timer();

  TimerTask task();

  /** Whether the task has been started. */
  boolean isExpired();

  boolean isCancelled();

  /** Returns false if it had already expired or been cancelled. */
  boolean cancel();
}
