package io.eddy.sim;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Tells the faults that are waiting for a host to do something that it has just done so. */
final class Moments {
  enum Moment {
    /** A host has sent a message. */
    SEND,
    /** A host has written to its disk, and not yet forced it. */
    WRITE,
    /** A host has forced its disk. */
    FORCE,
    /** A host has made a note, as programs do when their state changes. */
    NOTE
  }

  /** The action returns false to go on waiting. */
  record Waiter(Moment moment, Predicate<Host> action) {}

  /** The kinds of moment that this run has had. */
  final Set<Moment> seen = EnumSet.noneOf(Moment.class);

  final List<Waiter> waiters = new ArrayList<>();

  void reached(Moment moment, Host host) {
    seen.add(moment);
    if (!waiters.isEmpty())
      waiters.removeIf(waiter -> waiter.moment == moment && waiter.action.test(host));
  }
}
