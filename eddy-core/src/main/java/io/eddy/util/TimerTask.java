package io.eddy.util;

/** What a {@link Timer} runs, on the timer's thread. */
@FunctionalInterface
public interface TimerTask {
  void run(Timeout timeout) throws Exception;
}
