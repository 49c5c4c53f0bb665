package io.eddy.sim;

import java.time.Duration;
import java.util.ConcurrentModificationException;

/**
 * The test's thread cannot be suspended at {@code synchronized}. If it wants a monitor that a
 * suspended thread holds, nothing is left to run that one. This real thread then fails the run, and
 * unwinds the holder.
 */
final class Rescuer {
  private static final Duration PERIOD = Duration.ofMillis(100);

  private Rescuer() {}

  static void start() {
    Thread.ofPlatform()
        .name("eddy-sim-rescuer")
        .daemon()
        .inheritInheritableThreadLocals(false)
        .start(Rescuer::watch);
  }

  private static void watch() {
    while (true) {
      try {
        Thread.sleep(PERIOD);
        Scheduler.allOpen().forEach(Rescuer::check);
      } catch (ConcurrentModificationException | InterruptedException _) {
        // A simulation whose threads are changing is not stuck.
      }
    }
  }

  private static void check(Scheduler scheduler) {
    SimThread running = scheduler.running;
    Thread blocked = running == null ? scheduler.testThread : running.virtual;
    if (scheduler.testThread.getState() != Thread.State.BLOCKED) return;
    Object monitor = Monitors.wantedBy(blocked);
    if (monitor == null) return;
    SimThread holder = Monitors.holder(scheduler, monitor);
    if (holder == null || !isStuck(scheduler, blocked, monitor)) return;
    var failure =
        new SimulationFailure(
            ("The test or a static initializer wants the monitor of a %s, which the %s of %s holds"
                    + " while it waits. Neither can be suspended there. Use a Lock, or do this on a"
                    + " thread that is started inside the simulation.")
                .formatted(monitor.getClass().getName(), holder, holder.home.host),
            null);
    failure.setStackTrace(blocked.getStackTrace());
    scheduler.engine.fail(failure);
    synchronized (scheduler) {
      new LockStack().empty();
      holder.doom();
      if (holder.canUnwind()) holder.run();
    }
  }

  /** Looks again, since the monitor may have changed hands while its holder was being sought. */
  private static boolean isStuck(Scheduler scheduler, Thread blocked, Object monitor) {
    return scheduler.testThread.getState() == Thread.State.BLOCKED
        && Monitors.wantedBy(blocked) == monitor
        && Monitors.holder(scheduler, monitor) != null;
  }
}
