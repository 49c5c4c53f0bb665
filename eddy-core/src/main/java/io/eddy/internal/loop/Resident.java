package io.eddy.internal.loop;

import io.eddy.internal.pipeline.BaseChannel;
import org.jspecify.annotations.Nullable;

/** Something on a loop that must end before the loop does, usually a channel. */
public interface Resident {
  /** The loop is shutting down: finish, and then leave. */
  void windDown();

  /** The time is up: leave now. */
  void abort();

  // Any thread may ask these.

  default @Nullable BaseChannel channel() {
    return null;
  }

  /** A closed channel that is still sending does not count. */
  default boolean isChannel() {
    BaseChannel channel = channel();
    return channel != null && !channel.isClosed();
  }

  /** Whether Eddy keeps it from reading until a queue drains. */
  default boolean isKeptFromReading() {
    return false;
  }

  /** What it has charged to the budget, if it can have anything. */
  default Budget.@Nullable Holder holder() {
    return null;
  }
}
