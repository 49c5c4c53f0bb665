package io.eddy.sim;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.sim.Engine.HostDown;
import io.eddy.util.internal.Throwables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The threads of a simulation that has the agent. One runs at a time. The test's own thread carries
 * the others whenever it waits.
 */
final class Scheduler {
  /** How long a real thread may keep a lock from a simulated one. */
  static final long REAL_PATIENCE_NANOS = SECONDS.toNanos(10);

  /** Replaced under the class's lock. Hooks search it, so that they need no ThreadLocal. */
  private static volatile Scheduler[] open = {};

  final Engine engine;
  final Thread testThread = Thread.currentThread();
  final Thread testAsPlainThread = new Thread(testThread.getName());
  final Permit testPermit = new Permit();
  final LockStack lockStack = new LockStack();
  final Watchdog watchdog = new Watchdog(this);
  final Deadlocks deadlocks = new Deadlocks(this);
  final Set<SimThread> threads = new LinkedHashSet<>();

  /** The JDK's thread pools that this simulation has met, each with the host that it belongs to. */
  final IdentityHashMap<Object, Life> pools = new IdentityHashMap<>();

  /** Mounting a virtual thread clears its carrier's interrupt, so this remembers it. */
  volatile boolean testWasInterrupted;

  volatile boolean testIsParked;
  volatile @Nullable SimThread running;

  /** The test's thread is in {@link Simulation#outside}. */
  volatile boolean isOutside;

  /** If set, the host that new threads belong to, in place of the one that starts them. */
  @Nullable Life sponsor;

  long lastClockRead;
  int clockReads;

  private @Nullable Throwable deferred;
  private final List<SimThread> polled = new ArrayList<>();

  /** If set, it takes the next new thread, which is then not scheduled. */
  private @Nullable List<SimThread> captured;

  Scheduler(Engine engine) {
    if (testThread.isVirtual())
      throw new IllegalStateException(
          "A virtual thread cannot carry a simulation's threads. Open the simulation on a platform"
              + " thread, or use Simulation.withoutAgent().");
    this.engine = engine;
    Hooks.install();
    register(this);
  }

  private static synchronized void register(Scheduler opened) {
    open = Stream.concat(Arrays.stream(open), Stream.of(opened)).toArray(Scheduler[]::new);
  }

  private static synchronized void unregister(Scheduler closed) {
    open = Arrays.stream(open).filter(other -> other != closed).toArray(Scheduler[]::new);
  }

  /** The scheduler of the calling thread's simulation, if any. */
  static @Nullable Scheduler current() {
    Thread thread = Thread.currentThread();
    if (thread.isVirtual()) {
      SimThread simulated = SimThread.of(thread);
      return simulated == null ? null : simulated.scheduler;
    }
    Scheduler scheduler = openOn(thread);
    return scheduler == null || scheduler.isOutside ? null : scheduler;
  }

  static @Nullable Scheduler openOn(Object thread) {
    for (Scheduler scheduler : open) {
      if (scheduler.testThread == thread || scheduler.testAsPlainThread == thread) return scheduler;
    }
    return null;
  }

  static List<Scheduler> allOpen() {
    return List.of(open);
  }

  boolean owns(Thread thread) {
    SimThread simulated = SimThread.of(thread);
    return simulated == null ? thread == testThread : simulated.scheduler == this;
  }

  Life life() {
    return engine.callersLife();
  }

  // Starting and running threads

  /** Takes over a virtual thread that is about to start. */
  void adopt(Thread visible, Thread virtual) {
    if (engine.isUnwinding()) throw new HostDown();
    var thread = new SimThread(this, sponsor != null ? sponsor : life(), visible, virtual);
    Jdk.link(visible, thread);
    Jdk.link(virtual, thread);
    threads.add(thread);
    thread.home.threads.add(thread);
    if (captured != null && captured.isEmpty()) captured.add(thread);
    else thread.wakeAfter(0);
  }

  /** Runs an action that should start a thread, and then gives that thread its first turn. */
  void startAtOnce(Life home, Runnable starter) {
    List<SimThread> started = new ArrayList<>();
    captured = started;
    try {
      engine.runAs(home, _ -> starter.run());
    } finally {
      captured = null;
    }
    started.forEach(SimThread::fire);
  }

  /** Runs a thread until it waits for something in this simulation, or ends. */
  void carry(SimThread thread) {
    if (testWasInterrupted != testThread.isInterrupted()) testWasInterrupted = !testWasInterrupted;
    running = thread;
    try {
      while (!thread.run()) {
        if (Monitors.waitsForSimulation(thread)) {
          wakeWhen(thread, () -> Monitors.mayGoOn(thread));
          break;
        }
      }
    } finally {
      running = null;
      watchdog.noteProgress();
      if (testWasInterrupted) testThread.interrupt();
    }
    if (!thread.virtual.isAlive()) forget(thread);
    else if (!engine.isClosed()) deadlocks.checkBlocked(thread);
  }

  private void forget(SimThread thread) {
    threads.remove(thread);
    thread.home.threads.remove(thread);
    if (thread.visible != thread.virtual) Jdk.exit(thread.visible);
  }

  void wakeWhen(SimThread thread, BooleanSupplier condition) {
    thread.wakesWhen = condition;
    if (!polled.contains(thread)) polled.add(thread);
  }

  /** Wakes the threads whose conditions the last event has made true. */
  void poll() {
    watchdog.noteProgress();
    for (int i = 0; i < polled.size(); i++) {
      SimThread thread = polled.get(i);
      BooleanSupplier condition = thread.home.isOver() ? null : thread.wakesWhen;
      if (condition != null && !condition.getAsBoolean()) continue;
      polled.remove(i--);
      if (condition != null) thread.wakeAfter(0);
    }
  }

  // Waits, on whichever of this simulation's threads calls them

  void park(long nanos) {
    Thread caller = Thread.currentThread();
    SimThread thread = SimThread.current();
    Permit permit = thread == null ? testPermit : thread.permit;
    if (SharedLocks.yieldToRealHolder(this, permit) || permit.take() || caller.isInterrupted())
      return;
    if (thread == null) {
      parkTest(nanos);
    } else {
      thread.isUpgradingLock = SharedLocks.isReadByCaller(LockSupport.getBlocker(caller));
      thread.suspend(nanos);
      thread.isUpgradingLock = false;
    }
    permit.take();
  }

  private void parkTest(long nanos) {
    throwDeferred();
    testIsParked = true;
    try {
      engine.runUntil(
          "the test's thread is woken",
          () -> testPermit.isAvailable || testThread.isInterrupted(),
          nanos);
    } catch (RuntimeException | Error failure) {
      if (!(LockSupport.getBlocker(testThread) instanceof Condition)) throw failure;
      // Thrown here, it would be lost behind the failure to unlock a lock that is not held.
      deferred = failure;
      testThread.interrupt();
    } finally {
      testIsParked = false;
    }
  }

  /** Throws the failure of a run that ended the test's wait on a condition. */
  void throwDeferred() {
    Throwable failure = deferred;
    if (failure == null) return;
    deferred = null;
    Thread.interrupted();
    throw Throwables.sneak(failure);
  }

  /** Returns early if the thread is interrupted. A sleep of no time lets others run. */
  void sleep(long nanos) {
    Thread caller = Thread.currentThread();
    SimThread thread = SimThread.current();
    if (thread == null) {
      long time = nanos > 0 ? nanos : Runner.MAX_DELAY_NANOS;
      engine.runUntil(Duration.ofNanos(time) + " has passed", caller::isInterrupted, time);
      return;
    }
    long deadline = engine.agenda.timeAfter(nanos);
    do {
      thread.suspend(deadline - engine.now());
    } while (engine.now() < deadline && !caller.isInterrupted());
  }

  /** For a thread that spins, and so would keep the clock and all other threads from moving. */
  void giveWay(long nanos) {
    if (!Thread.currentThread().isVirtual() || !Jdk.isPinned()) sleep(nanos);
  }

  Error blockedWhilePinned() {
    return engine.escape(
        "blocked inside a static initializer or a native call, where it cannot be suspended",
        "Move the wait out of there, or load the class before the simulation opens");
  }

  /** Fails the run, and returns the cause. */
  Error waitedForRealThread(Thread waiter) {
    var failure =
        engine.describeEscape(
            "waited %d s for a lock that a real thread holds"
                .formatted(NANOSECONDS.toSeconds(REAL_PATIENCE_NANOS)),
            "Start that thread inside the simulation, or do not share the lock");
    failure.setStackTrace(waiter.getStackTrace());
    engine.fail(failure);
    return new SimulationFailure("A real thread holds this lock", failure);
  }

  /**
   * A host has gone down. Its threads stay frozen until the close, so that none of its code runs.
   * Those of idle loops have nothing to unwind, and are dropped now to free their memory.
   */
  void retireIdle(Set<SimThread> ofHost) {
    for (SimThread thread : ofHost) {
      if (thread.isIdle && threads.remove(thread)) Jdk.untrack(thread.virtual);
    }
    ofHost.clear();
  }

  /** Ends every thread, so that none keeps a lock or memory that later runs need. */
  synchronized void close() {
    lockStack.empty();
    threads.forEach(SimThread::doom);
    for (boolean progressed = true; progressed; ) {
      progressed = false;
      for (SimThread thread : List.copyOf(threads)) {
        if (!thread.canUnwind()) continue;
        engine.switchTo(thread.home, null);
        carry(thread);
        engine.switchTo(null, null);
        progressed = true;
      }
    }
    for (SimThread thread : threads) Jdk.untrack(thread.virtual);
    unregister(this);
    watchdog.close();
  }
}
