package io.eddy.sim;

import static io.eddy.sim.agent.Hook.Kind.AFTER;
import static io.eddy.sim.agent.Hook.Kind.BEFORE;
import static io.eddy.sim.agent.Hook.Kind.INSTEAD;
import static io.eddy.sim.agent.Hook.Programs.ALL;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.sim.agent.Hook;
import io.eddy.sim.agent.Internals;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Every lock, queue, latch and future of the JDK waits in one of the ways that this takes over. */
final class WaitHooks {
  private static final String CONCURRENT = "java/util/concurrent/.*";
  private static final String CONDITION =
      "java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject";

  private static final VarHandle WAITER =
      Internals.field(
          Internals.type("java.util.concurrent.locks.AbstractQueuedSynchronizer$Node"), "waiter");

  /** Loggers and build tools hand output to real threads, which never answer. */
  private static final Pattern OUTPUT =
      Pattern.compile("java\\.io\\.PrintStream|.*\\.(log4j|logback|logging|slf4j)\\..*");

  /** What frees a lock, and so wakes whoever was next in its queue, even before that one parks. */
  private static final Pattern LOCKS =
      Pattern.compile("java\\.util\\.concurrent\\.locks\\.(Reentrant.*|.*ConditionObject)");

  static {
    // Linking these runs code that will call the hooks, so it must be over by then.
    Jdk.reallyUnpark(Thread.currentThread());
    Jdk.reallyPark(false, 1);
  }

  private WaitHooks() {}

  @Hook(kind = INSTEAD, at = "jdk/internal/misc/Unsafe.park", inJdk = CONCURRENT)
  static void park(Object unsafe, boolean isAbsolute, long time) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null) Jdk.reallyPark(isAbsolute, time);
    else if (!isAbsolute) scheduler.park(time == 0 ? Agenda.NEVER : time);
    else scheduler.park(MILLISECONDS.toNanos(Math.max(0, time - ClockHooks.currentTimeMillis())));
  }

  @Hook(kind = BEFORE, at = "java/lang/VirtualThread.park()")
  static boolean parkVirtual(Thread thread) {
    return parkVirtualFor(thread, Agenda.NEVER);
  }

  @Hook(kind = BEFORE, at = "java/lang/VirtualThread.parkNanos")
  static boolean parkVirtualFor(Thread thread, long nanos) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler != null) scheduler.park(Math.max(0, nanos));
    return scheduler != null;
  }

  @Hook(kind = INSTEAD, at = "jdk/internal/misc/Unsafe.unpark", inJdk = CONCURRENT)
  static void unpark(Object unsafe, Object thread) {
    if (thread instanceof Thread target && !unparkSimulated(target)) Jdk.reallyUnpark(target);
  }

  /** An interrupt comes this way too. */
  @Hook(kind = BEFORE, at = "java/lang/VirtualThread.unpark()")
  static boolean unparkSimulated(Thread target) {
    Scheduler caller = Scheduler.current();
    SimThread simulated = SimThread.of(target);
    if (simulated != null) {
      if (simulated.scheduler == caller) simulated.unpark();
      else if (!simulated.isDoomed()) wokenFromOutside(simulated.scheduler);
      return true;
    }
    Scheduler carried = Scheduler.openOn(target);
    if (carried != null && carried == caller) carried.testPermit.isAvailable = true;
    else if (carried != null && carried.testIsParked) wokenFromOutside(carried);
    else if (caller != null && caller.engine.runningLife() != null) checkHandOff(caller, target);
    return carried != null && carried == caller;
  }

  private static void wokenFromOutside(Scheduler scheduler) {
    if (isCalledFrom(LOCKS)) return;
    var _ = scheduler.engine.touchedByRealThread();
  }

  /** The unpark that follows comes from an unlock, which by itself proves nothing. */
  @Hook(kind = BEFORE, at = CONDITION + ".doSignal")
  static void signalled(Object condition, Object firstNode) {
    if (!(WAITER.get(firstNode) instanceof Thread waiter)) return;
    SimThread simulated = SimThread.of(waiter);
    Scheduler owner = simulated == null ? Scheduler.openOn(waiter) : simulated.scheduler;
    if (owner == null || owner == Scheduler.current()) return;
    if (simulated == null ? !owner.testIsParked : simulated.isDoomed()) return;
    var _ = owner.engine.touchedByRealThread();
  }

  private static void checkHandOff(Scheduler caller, Thread real) {
    Object blocker = LockSupport.getBlocker(real);
    if (blocker == null || SharedLocks.isLock(blocker) || isCalledFrom(OUTPUT)) return;
    // Not thrown, since that would leave the real thread's queue or lock broken.
    var _ =
        caller.engine.escape(
            "woke the real thread \"" + real.getName() + '"',
            "Start that thread in the simulation");
  }

  private static boolean isCalledFrom(Pattern classes) {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> classes.matcher(frame.getClassName()).matches()));
  }

  @Hook(kind = BEFORE, at = "java/lang/Thread.sleepNanos(")
  static boolean sleep(long nanos) throws InterruptedException {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null) return false;
    if (!Thread.currentThread().isInterrupted()) scheduler.sleep(nanos);
    if (Thread.interrupted()) throw new InterruptedException("sleep interrupted");
    return true;
  }

  @Hook(kind = BEFORE, at = "java/lang/Thread.yield()")
  static boolean giveWay() {
    Scheduler scheduler = Scheduler.current();
    if (scheduler != null) scheduler.giveWay(0);
    return scheduler != null;
  }

  @Hook(kind = INSTEAD, at = "java/lang/Thread.onSpinWait", inPrograms = ALL)
  static void onSpinWait() {
    if (!giveWay()) Thread.onSpinWait();
  }

  @Hook(kind = BEFORE, at = "java/lang/VirtualThread.joinNanos")
  static void joinBegins(Thread target) {
    SimThread thread = SimThread.current();
    // A thread joins itself in order to wait for ever.
    if (thread != null && target != thread.virtual) thread.joins = SimThread.of(target);
  }

  // Monitors

  @Hook(kind = BEFORE, at = "java/lang/Object.wait(J)")
  static void beforeWait(Object monitor) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null) return;
    waitEnded();
    SimThread thread = SimThread.current();
    if (thread == null)
      throw scheduler.engine.escape(
          "called Object.wait() or joined a real thread. The test's own thread, which also runs the"
              + " programs of Host.start(), cannot be suspended there",
          "Use Simulation.runUntil(), Host.startMain() or a new thread. To wait for something real,"
              + " use Simulation.outside()");
    if (Jdk.isPinned()) throw scheduler.blockedWhilePinned();
    if (Thread.holdsLock(monitor)) thread.waitsOn = monitor;
  }

  /** Only the timeout of {@code Object.wait} gets here, since parks have been taken over. */
  @Hook(kind = BEFORE, at = "java/lang/VirtualThread.schedule(")
  static @Nullable Future<?> waitTimeout(Thread thread, Runnable end, long delay, TimeUnit unit) {
    SimThread simulated = SimThread.of(thread);
    if (simulated == null) return null;
    var timeout = new FutureTask<@Nullable Void>(end, null);
    long nanos = unit.toNanos(delay);
    if (nanos < Agenda.NEVER / 2) simulated.scheduler.engine.agenda.after(nanos, timeout);
    return timeout;
  }

  @Hook(kind = BEFORE, at = "java/lang/VirtualThread.compareAndSetOnWaitingList")
  static void unblockBegins(Thread thread) {
    SimThread simulated = SimThread.of(thread);
    if (simulated != null) simulated.isBeingUnblocked = true;
  }

  @Hook(kind = AFTER, at = "java/lang/VirtualThread.unblock()")
  static void unblockEnds(Thread thread) {
    SimThread simulated = SimThread.of(thread);
    if (simulated != null) simulated.isBeingUnblocked = false;
  }

  /** A thread of a closed simulation gets past none of these, and nor does a test that failed. */
  @Hook(
      kind = AFTER,
      at = {
        "java/lang/InterruptedException.<init>",
        "java/lang/Object.wait(J)",
        "java/lang/VirtualThread.joinNanos",
        "java/util/concurrent/ThreadPoolExecutor.getTask",
        CONDITION + ".await(",
        CONDITION + ".awaitNanos",
        CONDITION + ".awaitUntil",
        CONDITION + ".awaitUninterruptibly"
      })
  static void waitEnded() {
    Scheduler scheduler = Scheduler.current();
    SimThread thread = SimThread.current();
    if (thread != null) {
      thread.waitsOn = null;
      thread.joins = null;
      thread.checkAlive();
    } else if (scheduler != null) {
      scheduler.throwDeferred();
    }
  }
}
