package io.eddy.internal.pipeline;

import org.jspecify.annotations.Nullable;

/** How a channel counts what waits for its handlers on other executors. Its loop calls it. */
public interface OffloadAccounting {
  /** A message that is charged while it waits. Any thread may take it, once. */
  interface Waiting {
    long bytes();

    /** Ends the charge. Returns null if an eviction has freed the message. */
    @Nullable Object take();
  }

  /** Why the channel would fail a write now, or null if it would queue it. */
  @Nullable Throwable refusal();

  Waiting writeWaits(Object message);

  /** A message of unknown size is charged with the recent input, from which it was decoded. */
  Waiting inputWaits(Object message);

  /** Replaces the size of the recent input, and returns what it was. */
  long swapRecentInput(long bytes);

  /** Handlers have finished with this many messages, and their replies have reached the loop. */
  void inputHandled(int count);
}
