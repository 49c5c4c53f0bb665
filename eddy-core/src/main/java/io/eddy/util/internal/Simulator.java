package io.eddy.util.internal;

import java.time.Instant;
import java.util.IdentityHashMap;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A simulation, as the core sees it from the one thread that runs it. The core asks where it would
 * block, log, queue a task, or touch what the whole process shares.
 */
public abstract class Simulator {
  private static final ThreadLocal<@Nullable Simulator> CURRENT = new ThreadLocal<>();

  /** Spares real programs the lookup. Not volatile, since each thread that needs it sets it. */
  private static boolean isInUse;

  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

  /** An executor that runs only while its simulation's thread waits. */
  public interface Stepped {
    /** Throws if the calling thread is another, or if the simulation has been closed. */
    void checkUsable();
  }

  /** The simulation that the calling thread runs, if any. */
  public static @Nullable Simulator current() {
    return isInUse ? CURRENT.get() : null;
  }

  protected static void current(@Nullable Simulator simulator) {
    if (!isInUse) isInUse = true;
    CURRENT.set(simulator);
  }

  /** Process-wide state, or a simulation's own copy of it, so that no run affects another. */
  @SuppressWarnings("unchecked")
  public static <T> T scoped(T shared, Supplier<T> fresh) {
    Simulator simulator = current();
    return simulator == null
        ? shared
        : (T) simulator.copies.computeIfAbsent(shared, _ -> fresh.get());
  }

  /** The time of day: the calling host's in a simulation, and otherwise the real one. */
  public static Instant timeOfDayOrReal() {
    Simulator simulator = current();
    return simulator == null ? Instant.now() : simulator.timeOfDay();
  }

  protected abstract Instant timeOfDay();

  /** Waits in virtual time, and returns true, if the calling thread runs a simulation. */
  public static boolean tryAwait(BooleanSupplier done, long nanos) {
    Simulator simulator = current();
    if (simulator != null) simulator.await("a future completes", done, nanos);
    return simulator != null;
  }

  /** Runs until the condition holds or the time is up; {@code Long.MAX_VALUE} means no limit. */
  public abstract boolean await(String what, BooleanSupplier done, long nanos);

  /** The event executor that stands in for the global one on the host that is running. */
  public abstract Executor globalExecutor();

  /** Whether the running code's host went down while it waited, so that no callback may run. */
  public abstract boolean isUnwinding();

  /**
   * Tells the calling thread's simulation, if any, what a handler or task has thrown.
   *
   * @param isPassedOn whether the program gets it, in {@code exceptionCaught} or from a future that
   *     it is likely to look at
   */
  public static void reportThrown(Throwable cause, boolean isPassedOn) {
    Simulator simulator = current();
    if (simulator != null) simulator.threw(cause, isPassedOn);
  }

  protected abstract void threw(Throwable cause, boolean isPassedOn);

  /** Fails the run, and throws, if the seed is meant to decide its random numbers. */
  public abstract void refuseIfReplaying(String what, String remedy);

  public abstract void warned(String message, @Nullable Throwable cause);
}
