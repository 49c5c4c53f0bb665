package io.eddy.sim;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.sim.agent.AsyncThrow;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Ends code that keeps a simulation's one real thread to itself, by spinning or in a real blocking
 * call. Time is counted in ticks, so a pause of the whole JVM counts as one.
 */
final class Watchdog {
  private static final long TICK_NANOS = MILLISECONDS.toNanos(100);

  /** Code that has been told to end gets the limit again for that, and at least this. */
  private static final long MIN_GRACE_NANOS = 100 * TICK_NANOS;

  /** Made at the first need, by the watching thread. */
  private static @Nullable AsyncThrow thrower;

  volatile long limit = MINUTES.toNanos(1);

  private final Scheduler scheduler;
  private volatile boolean progressed;

  // Guarded by this.
  private long stalledFor;
  private @Nullable SimulationFailure unanswered;
  private boolean hasInterrupted;
  private boolean isClosed;

  Watchdog(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  static void start() {
    Thread.ofPlatform()
        .name("eddy-sim-watchdog")
        .daemon()
        .inheritInheritableThreadLocals(false)
        .start(() -> {
          while (true) {
            Thread.interrupted();
            LockSupport.parkNanos(TICK_NANOS);
            for (Scheduler open : Scheduler.allOpen()) open.watchdog.tick();
          }
        });
  }

  void noteProgress() {
    if (!progressed) progressed = true; // Reading is cheaper than writing, and each event does it.
  }

  /** The test's thread calls it, and is left alone afterwards. */
  synchronized void close() {
    isClosed = true;
    if (hasInterrupted) Thread.interrupted();
  }

  private synchronized void tick() {
    if (progressed || isClosed || scheduler.isOutside || !scheduler.testThread.isAlive()) {
      progressed = false;
      stalledFor = 0;
      unanswered = null;
      return;
    }
    stalledFor += TICK_NANOS;
    if (stalledFor <= limit || isDebugged()) return;
    if (unanswered == null) failRun();
    else if (stalledFor - limit > Math.max(limit, MIN_GRACE_NANOS)) endJvm(unanswered);
  }

  private static boolean isDebugged() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .anyMatch(argument -> argument.matches("-(agentlib:|agentpath:.*|Xrun)jdwp.*"));
  }

  private void failRun() {
    SimThread running = scheduler.running;
    Thread stuck = running == null ? scheduler.testThread : running.virtual;
    StackTraceElement[] stack = stuck.getStackTrace();
    SimulationFailure failure = describe(stack);
    unanswered = failure;
    scheduler.engine.fail(failure);
    hasInterrupted = true;
    try {
      if (thrower == null) thrower = new AsyncThrow();
      thrower.throwOn(scheduler.testThread, describe(stack)); // close() may suppress the first.
    } catch (RuntimeException | LinkageError refused) {
      failure.addSuppressed(refused);
    }
    if (stack.length > 0 && stack[0].isNativeMethod())
      stuck.interrupt(); // It ends a channel's call.
  }

  private SimulationFailure describe(StackTraceElement[] stack) {
    SimulationFailure failure =
        scheduler.engine.describeEscape(
            "ran for %d ms of real time without letting the simulation go on"
                .formatted(NANOSECONDS.toMillis(limit)),
            "If it spins, call Thread.onSpinWait() in the loop. If it waits for something real, use"
                + " Simulation.outside(). If it needs longer, raise Simulation.realPatience()");
    failure.setStackTrace(stack);
    return failure;
  }

  /** The test's thread is lost, so this is the only way left to report and not to hang. */
  private static void endJvm(SimulationFailure failure) {
    new SimulationFailure("Ending the JVM, since a simulation's thread cannot be stopped", failure)
        .printStackTrace(System.err);
    Runtime.getRuntime().halt(1);
  }
}
