package io.eddy.util;

/** What a {@link Timer} runs, on the timer's thread. */
@FunctionalInterface
public interface TimerTask {
  /** Called once the delay has passed. What it throws is logged. */
  void run(Timeout timeout) throws Exception;
}
