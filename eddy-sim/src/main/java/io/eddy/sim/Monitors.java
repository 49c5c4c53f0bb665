package io.eddy.sim;

import static io.eddy.sim.agent.Internals.call;
import static io.eddy.sim.agent.Internals.field;
import static io.eddy.sim.agent.Internals.method;
import static io.eddy.sim.agent.Internals.type;
import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JVM itself suspends a virtual thread at {@code synchronized} and {@code Object.wait}, and
 * wakes it from a real thread. This makes the moment of waking depend on the seed alone.
 */
final class Monitors {
  private static final Class<?> SNAPSHOT = type("jdk.internal.vm.ThreadSnapshot");
  private static final MethodHandle SNAPSHOT_OF = method(SNAPSHOT, "of", Thread.class);
  private static final VarHandle BLOCKER = field(SNAPSHOT, "blocker");
  private static final VarHandle LOCKS = field(SNAPSHOT, "locks");
  private static final VarHandle BLOCKER_OBJECT =
      field(type(SNAPSHOT.getName() + "$ThreadBlocker"), "obj");
  private static final MethodHandle LOCK_OBJECT =
      method(type(SNAPSHOT.getName() + "$ThreadLock"), "lockObject");

  private Monitors() {}

  /** For a thread that stopped at a monitor. It first lets a wake-up that is under way finish. */
  static boolean mayGoOn(SimThread thread) {
    // The JVM lists the thread as it frees the monitor, and the flag is set before it is unlisted.
    while (Jdk.isOnWaitingList(thread.virtual) || thread.isBeingUnblocked) Jdk.reallyYield();
    return thread.virtual.getState() == Thread.State.RUNNABLE;
  }

  /**
   * For a thread that has just stopped at a monitor. If a real thread holds that, as class loaders
   * and loggers are held, this waits in real time and returns false, so the run is not affected.
   */
  static boolean waitsForSimulation(SimThread thread) {
    Thread.State state = thread.virtual.getState();
    if (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING) return true;
    Object monitor = wantedBy(thread.virtual);
    if (monitor != null && (Thread.holdsLock(monitor) || holder(thread.scheduler, monitor) != null))
      return true;
    for (long start = System.nanoTime(); !mayGoOn(thread); Jdk.reallyYield()) {
      if (System.nanoTime() - start < Scheduler.REAL_PATIENCE_NANOS) continue;
      var _ = thread.scheduler.waitedForRealThread(thread.virtual);
      return true;
    }
    return false;
  }

  static @Nullable Object wantedBy(Thread thread) {
    SimThread simulated = SimThread.of(thread);
    if (simulated != null && simulated.waitsOn != null) return simulated.waitsOn;
    Object snapshot = call(SNAPSHOT_OF, thread);
    return snapshot == null ? null : blockerIn(snapshot);
  }

  static @Nullable SimThread holder(Scheduler scheduler, Object monitor) {
    for (SimThread thread : List.copyOf(scheduler.threads)) {
      if (thread.isIdle || thread.waitsOn == monitor) continue;
      Object snapshot = call(SNAPSHOT_OF, thread.virtual);
      if (snapshot != null
          && blockerIn(snapshot) != monitor
          && Arrays.stream((Object[]) requireNonNull(LOCKS.get(snapshot)))
              .anyMatch(lock -> call(LOCK_OBJECT, lock) == monitor)) return thread;
    }
    return null;
  }

  private static @Nullable Object blockerIn(Object snapshot) {
    Object blocker = BLOCKER.get(snapshot);
    return blocker == null ? null : BLOCKER_OBJECT.get(blocker);
  }
}
