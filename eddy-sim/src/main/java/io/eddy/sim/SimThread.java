package io.eddy.sim;

import static java.util.Objects.requireNonNull;

import io.eddy.sim.Engine.HostDown;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread of a simulated host. It is a virtual thread, which runs on the test's thread each time
 * this event fires, until it next blocks.
 */
final class SimThread extends Event implements Executor {
  /** Code that has caught this many {@link HostDown}s is never going to end. */
  private static final int MAX_UNWINDS = 20;

  final Scheduler scheduler;
  final Life home;

  /** What the program takes for this thread: a platform thread that it made, or the virtual one. */
  final Thread visible;

  final Thread virtual;
  final Permit permit = new Permit();

  /** The JVM's own thread is telling this one that a monitor is free. */
  volatile boolean isBeingUnblocked;

  /** The object whose {@code wait()} it is in. Once that is compiled, the JVM cannot say. */
  @Nullable Object waitsOn;

  /** The thread whose end it waits for. */
  @Nullable SimThread joins;

  /** It waits to write under a lock that it holds for reading. */
  boolean isUpgradingLock;

  /** If set, it is asked after each event whether this thread should wake. */
  @Nullable BooleanSupplier wakesWhen;

  /** The loop or executor that it serves, if any. */
  @Nullable Runner runner;

  /** Its runner is between turns, and only that fires it. */
  boolean isIdle;

  private final Engine engine;

  /** Its own, so that the order in which threads are woken does not change their delays. */
  private final SplittableRandom delays;

  private volatile @Nullable Runnable continuation;

  /** Whose code it is running, which is not its home's during {@link Host#start}. */
  private @Nullable Life context;

  private boolean hasRun;
  private boolean isSuspended;
  private boolean missedTurn;
  private volatile boolean isDoomed;
  private int unwinds;

  SimThread(Scheduler scheduler, Life home, Thread visible, Thread virtual) {
    this.scheduler = scheduler;
    this.home = home;
    this.visible = visible;
    this.virtual = virtual;
    engine = home.engine;
    context = home;
    delays = home.entropy(SimThread.class).split();
  }

  static @Nullable SimThread of(Thread thread) {
    return Jdk.linkOf(thread) instanceof SimThread simulated ? simulated : null;
  }

  static @Nullable SimThread current() {
    Thread thread = Thread.currentThread();
    return thread.isVirtual() ? of(thread) : null;
  }

  /** The JDK says that the thread could run, from any thread. When it does is decided here. */
  @Override
  public void execute(Runnable runsThread) {
    if (continuation == null) continuation = runsThread;
  }

  void wakeAfter(long nanos) {
    if (nanos > Agenda.NEVER / 2) return;
    long delay = nanos + 1 + delays.nextInt(Runner.MAX_DELAY_NANOS);
    engine.agenda.schedule(this, engine.agenda.timeAfter(delay));
  }

  void unpark() {
    permit.isAvailable = true;
    if (isSuspended && !isIdle && !isDoomed) wakeAfter(0);
  }

  /** Its host is no longer paused. */
  void catchUp() {
    if (missedTurn) wakeAfter(0);
    missedTurn = false;
  }

  @Override
  void fire() {
    if (home.isOver() || isDoomed) return;
    if (home.isPaused()) {
      missedTurn = true;
      return;
    }
    engine.trace.turn(home.host);
    engine.switchTo(context, null);
    try {
      scheduler.carry(this);
    } finally {
      context = engine.runningLife();
      engine.switchTo(null, null);
    }
    engine.checkInvariants();
  }

  /** Runs it on the calling thread. Returns false if it stopped at a monitor. */
  boolean run() {
    hasRun = true;
    isSuspended = false;
    wakesWhen = null;
    requireNonNull(continuation).run();
    return isSuspended || !virtual.isAlive();
  }

  // The thread itself calls these.

  /** Returns when the time is up, or sooner if the thread is woken. */
  void suspend(long nanos) {
    if (isDoomed && unwinds < MAX_UNWINDS) {
      unwindFromPark();
      return;
    }
    if (!isDoomed) wakeAfter(nanos);
    isSuspended = true;
    Jdk.unmount(virtual);
    if (isSuspended) {
      isSuspended = false;
      throw scheduler.blockedWhilePinned();
    }
    if (isDoomed) unwindFromPark();
  }

  /** An error would leave a condition's queue broken. An interrupt gets it out in order first. */
  private void unwindFromPark() {
    unwinds++;
    if (!(LockSupport.getBlocker(virtual) instanceof Condition)) throw new HostDown();
    virtual.interrupt();
  }

  void checkAlive() {
    if (!isDoomed) return;
    if (unwinds++ >= MAX_UNWINDS) suspend(Agenda.NEVER);
    throw new HostDown();
  }

  /** Waits until the condition holds or the time is up. */
  void await(BooleanSupplier done, long nanos) {
    long deadline = engine.agenda.timeAfter(nanos);
    while (!done.getAsBoolean() && engine.now() < deadline) {
      scheduler.wakeWhen(this, done);
      suspend(deadline - engine.now());
    }
  }

  // The end of the simulation

  boolean isDoomed() {
    return isDoomed;
  }

  /** From now on each wait throws, so that the thread gives up its locks and ends. */
  void doom() {
    isDoomed = true;
    if (runner != null) runner.occupy(null); // So its events go to a queue that never runs.
    if (hasRun && !isSuspended) virtual.interrupt(); // It may be in Object.wait().
  }

  boolean canUnwind() {
    return hasRun
        && unwinds < MAX_UNWINDS
        && (isSuspended || (virtual.isAlive() && Monitors.mayGoOn(this)));
  }

  /** Whether only another thread can end its wait. It must not be running. */
  boolean waitsWithoutLimit() {
    return hasRun && !isIdle && !isScheduled() && !missedTurn && !home.isOver();
  }

  /** Null if the virtual thread's own state is right. */
  Thread.@Nullable State waitingState() {
    if (!isSuspended) return null;
    return isScheduled() ? Thread.State.TIMED_WAITING : Thread.State.WAITING;
  }

  @Override
  public String toString() {
    return "thread \"" + visible.getName() + '"';
  }
}
