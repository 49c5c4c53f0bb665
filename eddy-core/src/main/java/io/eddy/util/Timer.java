package io.eddy.util;

import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs tasks after a delay. Any thread may call it. */
public interface Timer {
  /**
   * Schedules one run of the task, and returns the handle that cancels it.
   *
   * @throws IllegalStateException if the timer has been stopped
   */
  Timeout newTimeout(TimerTask task, long delay, TimeUnit unit);

  /** Ends the timer for good. Cancels the timeouts that have not run, and returns them. */
  Set<Timeout> stop();
}
