package io.eddy.sim;

import org.jspecify.annotations.Nullable;

/** What {@code LockSupport} keeps for one thread of a simulation. */
final class Permit {
  boolean isAvailable;

  /** The lock that a real thread is keeping from this one, and the real times of the tries. */
  @Nullable Object contended;

  long firstTry;
  long lastTry;

  boolean take() {
    boolean was = isAvailable;
    isAvailable = false;
    return was;
  }
}
