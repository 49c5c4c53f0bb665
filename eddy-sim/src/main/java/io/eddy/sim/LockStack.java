package io.eddy.sim;

import java.util.stream.Stream;

/**
 * HotSpot keeps a thread's uncontended monitors on a small stack, and assumes that a carrier's is
 * empty. Otherwise a virtual thread takes the carrier's monitors away with it, and the JVM crashes.
 */
final class LockStack {
  /** When it is full, the JVM moves the oldest monitor off it. */
  private static final int CAPACITY = 8;

  /** In a field, so that the compiler cannot leave the locking out. */
  private final Object[] fillers = Stream.generate(Object::new).limit(CAPACITY).toArray();

  /** The calling thread keeps its monitors, but none is on its stack any more. */
  void empty() {
    fillFrom(0);
  }

  private void fillFrom(int index) {
    synchronized (fillers[index]) {
      if (index + 1 < CAPACITY) fillFrom(index + 1);
    }
  }
}
