package io.eddy.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Fails a run whose threads wait for each other in a cycle, with no timeout. */
final class Deadlocks {
  private static final Set<String> INTERRUPTIBLE = Set.of("lockInterruptibly", "joinNanos");

  /** The test has been shown what each thread waits for, so the close need not repeat it. */
  boolean wereReported;

  private final Scheduler scheduler;

  Deadlocks(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** For a thread that has just blocked. A cycle that an interrupt could end is left for now. */
  void checkBlocked(SimThread thread) {
    if (thread.isIdle || thread.isScheduled()) return;
    List<SimThread> cycle = cycleThrough(thread);
    if (!cycle.isEmpty() && cycle.stream().noneMatch(Deadlocks::isInterruptible)) report(cycle);
  }

  void checkAtEnd() {
    for (SimThread thread : scheduler.threads) {
      if (wereReported) return;
      List<SimThread> cycle = cycleThrough(thread);
      if (!cycle.isEmpty()) report(cycle);
    }
  }

  /** Empty if there is none. */
  private static List<SimThread> cycleThrough(SimThread first) {
    List<SimThread> chain = new ArrayList<>();
    SimThread next = first;
    while (next != null && next.waitsWithoutLimit() && !chain.contains(next)) {
      chain.add(next);
      next = awaitedBy(next);
    }
    return next == first ? chain : List.of();
  }

  /** The thread that holds the lock that this one wants, or whose end it waits for. */
  static @Nullable SimThread awaitedBy(SimThread thread) {
    if (thread.joins != null) return thread.joins;
    if (thread.isUpgradingLock) return thread;
    Thread owner = SharedLocks.holderOf(LockSupport.getBlocker(thread.virtual));
    if (owner != null) return SimThread.of(owner);
    if (thread.virtual.getState() != Thread.State.BLOCKED) return null;
    Object monitor = Monitors.wantedBy(thread.virtual);
    return monitor == null ? null : Monitors.holder(thread.scheduler, monitor);
  }

  private static boolean isInterruptible(SimThread thread) {
    return Arrays.stream(thread.virtual.getStackTrace())
        .anyMatch(frame -> INTERRUPTIBLE.contains(frame.getMethodName()));
  }

  private void report(List<SimThread> cycle) {
    wereReported = true;
    Engine engine = scheduler.engine;
    var text = new StringBuilder("There is a deadlock. At " + Trace.clock(engine.now()) + ":");
    for (SimThread thread : cycle)
      text.append(
          "\n  the %s of %s waits%s".formatted(thread, thread.home.host, WaitReport.place(thread)));
    engine.fail(new SimulationFailure(text.toString(), null));
  }
}
