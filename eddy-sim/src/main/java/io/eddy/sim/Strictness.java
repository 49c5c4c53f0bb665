package io.eddy.sim;

import io.eddy.util.IllegalReferenceCountException;
import io.eddy.util.concurrent.BlockingOperationException;
import java.io.IOException;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.UnresolvedAddressException;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells the exceptions that show a bug from those that faults and bad input cause. */
final class Strictness {
  /** Causes can form a circle. */
  private static final int MAX_CAUSES = 16;

  /** Nobody throws these on purpose, so they are bugs even if the program deals with them. */
  private static final List<Class<? extends Throwable>> BUGS =
      List.of(
          NullPointerException.class,
          ClassCastException.class,
          IndexOutOfBoundsException.class,
          ArithmeticException.class,
          ArrayStoreException.class,
          NegativeArraySizeException.class,
          ConcurrentModificationException.class,
          IllegalReferenceCountException.class,
          BlockingOperationException.class,
          StackOverflowError.class,
          LinkageError.class);

  /** Programs also refuse input with these, so they are bugs only if nothing deals with them. */
  private static final List<Class<? extends Throwable>> BUGS_IF_UNHANDLED =
      List.of(
          IllegalArgumentException.class,
          IllegalStateException.class,
          UnsupportedOperationException.class,
          NoSuchElementException.class,
          MatchException.class,
          Error.class);

  /** Faults cause these, whatever they are wrapped in. */
  private static final List<Class<? extends Throwable>> FAULTS =
      List.of(
          IOException.class,
          TimeoutException.class,
          InterruptedException.class,
          CancellationException.class,
          RejectedExecutionException.class,
          NotYetConnectedException.class,
          UnresolvedAddressException.class);

  private final Engine engine;
  private final List<Predicate<? super Throwable>> allowed = new ArrayList<>();

  Strictness(Engine engine) {
    this.engine = engine;
  }

  void allow(Predicate<? super Throwable> exceptions) {
    allowed.add(exceptions);
  }

  boolean isAllowed(Throwable thrown) {
    return allowed.stream().anyMatch(exceptions -> chainOf(thrown).stream().anyMatch(exceptions));
  }

  static boolean couldBeFromFault(Throwable thrown) {
    return chainOf(thrown).stream().anyMatch(link -> isAny(link, FAULTS));
  }

  /** Fails the run if what the running host threw shows a bug. */
  void judge(Throwable thrown, boolean isPassedOn) {
    if (engine.isUnwinding()) return;
    List<Throwable> chain = chainOf(thrown);
    if (isAllowed(thrown)) return;
    for (Throwable link : chain) {
      if (link instanceof AssertionError) engine.fail(link);
    }
    Throwable bug = bugIn(chain, isPassedOn);
    if (bug == null) return;
    engine.fail(
        new SimulationFailure(
            "At %s, code on %s threw %s. If that is meant to happen, call sim.allow(%s.class)."
                .formatted(
                    Trace.clock(engine.now()),
                    engine.runningHost(),
                    bug,
                    bug.getClass().getSimpleName()),
            thrown));
  }

  /** Codecs and futures wrap what was thrown. */
  private static List<Throwable> chainOf(Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable link = thrown; link != null && chain.size() < MAX_CAUSES; link = link.getCause())
      chain.add(link);
    return chain;
  }

  private static @Nullable Throwable bugIn(List<Throwable> chain, boolean isPassedOn) {
    if (couldBeFromFault(chain.getFirst())) return null;
    for (Throwable link : chain.reversed()) {
      if (isAny(link, BUGS) || (!isPassedOn && isAny(link, BUGS_IF_UNHANDLED))) return link;
    }
    Throwable root = chain.getLast();
    return !isPassedOn && root.getClass() == RuntimeException.class ? root : null;
  }

  private static boolean isAny(Throwable thrown, List<Class<? extends Throwable>> types) {
    for (Class<?> type : types) {
      if (type.isInstance(thrown)) return true;
    }
    return false;
  }
}
