package io.eddy.internal.pipeline;

/** How a channel counts what waits for its handlers on other executors. Its loop calls it. */
public interface OffloadAccounting {
  /** The charge for one waiting message. Any thread may release it. */
  interface Waiting {
    long bytes();

    void release();
  }

  Waiting writeWaits(Object message);

  /** A message of unknown size is charged with the recent input, from which it was decoded. */
  Waiting inputWaits(Object message);

  /** Replaces the size of the recent input, and returns what it was. */
  long swapRecentInput(long bytes);

  /** Handlers have finished with this many messages, and their replies have reached the loop. */
  void inputHandled(int count);
}
