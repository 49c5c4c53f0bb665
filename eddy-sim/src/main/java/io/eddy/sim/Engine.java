package io.eddy.sim;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MINUTES;

import io.eddy.internal.loop.Reactor;
import io.eddy.internal.memory.BlockCache;
import io.eddy.internal.memory.WatchedStorage;
import io.eddy.internal.memory.WorkingMemory;
import io.eddy.util.internal.Log;
import io.eddy.util.internal.Simulator;
import io.eddy.util.internal.Throwables;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Fires events for whoever waits, and knows whose code is running. */
final class Engine extends Simulator implements WatchedStorage.Watcher, HostedExecutors {
  private static final Log LOG = new Log(Simulation.class);

  /** What each host has, whatever the real machine has. */
  static final int PROCESSORS = 2;

  /** A wait with no timeout gets at least this many events, so that idle days cost no patience. */
  private static final long PATIENT_EVENTS = 1_000_000;

  /** Unwinds code that was waiting when its host went down, or when the simulation closed. */
  static final class HostDown extends Error {
    private static final long serialVersionUID = 1;

    HostDown() {
      super("The simulated host went down during this wait", null, false, false);
    }
  }

  /** {@code latest} is a hundredth past the limit, so that a handler's brief wait does no harm. */
  private record TimedWait(String what, BooleanSupplier done, long latest) {}

  final long seed;
  final Agenda agenda = new Agenda();
  final Trace trace = new Trace(agenda);
  final Strictness strictness = new Strictness(this);
  final BufferLeaks leaks = new BufferLeaks(this);
  final RunLog log = new RunLog(this);
  final Moments moments = new Moments();
  final Faults faults = new Faults(this);
  final SplittableRandom random;
  final Network network;
  final Transfers transfers;
  final List<Runnable> invariants = new ArrayList<>();
  long patience = MINUTES.toNanos(10);

  /** Null without the agent. */
  final @Nullable Scheduler scheduler;

  private final Thread thread = Thread.currentThread();

  /** The home of the executors, threads and sockets that the test itself makes. */
  private final Host test;

  /** Whose code is running; null for the test and for the network. */
  private @Nullable Life life;

  private @Nullable Runner runner;
  private int waits;
  private @Nullable TimedWait timed;
  private boolean closed;

  /** Loops swallow what their tasks throw, so a failure waits here. Real threads set it too. */
  private volatile @Nullable Throwable failure;

  Engine(long seed, boolean hasAgent) {
    if (current() != null || Reactor.current() != null)
      throw new IllegalStateException(
          "This thread is running a simulation or a loop already. Close that first.");
    this.seed = seed;
    random = new SplittableRandom(seed);
    network = new Network(this);
    transfers = new Transfers(new WorkingMemory());
    test = network.hostOfTest();
    scheduler = hasAgent ? new Scheduler(this) : null;
    claimThread();
  }

  /** Makes the calling thread one of this simulation's. */
  void claimThread() {
    BlockCache.bypassPool();
    current(this);
  }

  private void releaseThread() {
    current(null);
    BlockCache.detach();
  }

  /** Runs the test's code as if no simulation were open. */
  <T> T outside(Callable<T> code) {
    if (Thread.currentThread() != thread)
      throw new IllegalStateException("Only the test's own thread can leave the simulation");
    boolean wasInside = current() == this;
    if (scheduler != null) scheduler.isOutside = true;
    if (wasInside) releaseThread();
    try {
      return code.call();
    } catch (Exception thrown) {
      throw Throwables.sneak(thrown);
    } finally {
      if (wasInside) claimThread();
      if (wasInside && scheduler != null) scheduler.isOutside = false;
    }
  }

  long now() {
    return agenda.nanoTime();
  }

  boolean chance(double probability) {
    return probability > 0 && random.nextDouble() < probability;
  }

  void checkThread() {
    Thread caller = Thread.currentThread();
    if (caller != thread && (scheduler == null || !scheduler.owns(caller)))
      throw touchedByRealThread();
  }

  /** Fails the run, and returns the cause. */
  IllegalStateException touchedByRealThread() {
    var misuse =
        new IllegalStateException(
            "The real thread "
                + Thread.currentThread().getName()
                + " touched a simulation, which would make it unrepeatable. "
                + (scheduler == null
                    ? "Use Host.executors() in place of it, or turn the agent on."
                    : "Start that thread, or make its pool, inside the simulation."));
    fail(misuse);
    return misuse;
  }

  /** Fails the run, even if the caller's code catches what this returns for it to throw. */
  Error escape(String what, String remedy) {
    if (isUnwinding()) return new HostDown();
    fail(describeEscape(what, remedy));
    return describeEscape(what, remedy); // A second, since close() may suppress the first in it.
  }

  @Override
  public void refuseIfReplaying(String what, String remedy) {
    if (scheduler != null) throw escape(what, remedy);
  }

  SimulationFailure describeEscape(String what, String remedy) {
    String who = life == null ? "the test" : "code on " + life.host;
    return new SimulationFailure(
        "At %s, %s %s. %s.".formatted(Trace.clock(now()), who, what, remedy), null);
  }

  void checkUsable() {
    if (closed && current() instanceof Engine later && later != this)
      throw later.escape(
          "used an executor of an earlier simulation",
          "Make it anew for each run. If a library keeps it in a static field, use"
              + " Host.startMain()");
    checkThread();
    if (closed) throw new RejectedExecutionException("The simulation has been closed");
  }

  void fail(Throwable cause) {
    if (failure == null) failure = cause;
  }

  /** Throws the failure that is waiting, if any. It is forgotten once it reaches the test. */
  void verify() {
    Throwable cause = failure;
    if (cause == null) return;
    if (waits == 0) failure = null;
    if (scheduler != null) scheduler.watchdog.noteProgress();
    throw Throwables.sneak(cause);
  }

  boolean isRunning(Life candidate) {
    return life == candidate;
  }

  @Override
  public boolean isUnwinding() {
    return closed || (life != null && life.isOver());
  }

  boolean isClosed() {
    return closed;
  }

  Host runningHost() {
    return life == null ? test : life.host;
  }

  /** Null for the test and for the network. */
  @Nullable Life runningLife() {
    return life;
  }

  @Override
  public Life callersLife() {
    return life == null ? test.life() : life;
  }

  Life testLife() {
    return test.life();
  }

  @Override
  protected Instant timeOfDay() {
    return runningHost().timeOfDay.instant();
  }

  /** Makes what follows the code of this host, and of this executor if one is given. */
  void switchTo(@Nullable Life nextLife, @Nullable Runner next) {
    if (runner != null) runner.occupy(null);
    life = nextLife;
    if (scheduler != null) scheduler.sponsor = null; // A thread factory may have thrown or blocked.
    // Dead code is on no executor, so its events and listeners go to a queue that never runs.
    runner = isUnwinding() ? null : next;
    if (runner != null) runner.occupy(thread);
  }

  void runAs(Life owner, Host.Program program) {
    Life outerLife = life;
    Runner outer = runner;
    switchTo(owner, null);
    try {
      program.start(owner.host);
    } catch (HostDown _) {
      if (closed) throw new HostDown();
      // It will be started again if the host is.
    } catch (Exception thrown) {
      verify(); // An earlier failure is likely to be the cause.
      throw Throwables.sneak(thrown);
    } finally {
      switchTo(outerLife, outer);
    }
  }

  /**
   * The test's own wait fails, and does not return late, if a handler's wait outlasts its limit.
   */
  @Override
  public boolean await(String what, BooleanSupplier done, long nanos) {
    checkUsable();
    if (isOnHostThread()) {
      Thread caller = Thread.currentThread();
      runUntil(what, () -> done.getAsBoolean() || caller.isInterrupted(), nanos);
      return done.getAsBoolean();
    }
    if (waits > 0 || life != null) return runUntil(what, done, nanos);
    long deadline = agenda.timeAfter(nanos);
    timed = new TimedWait(what, done, deadline + Math.min(nanos / 100, Agenda.NEVER - deadline));
    try {
      return runUntil(what, done, nanos);
    } finally {
      timed = null;
    }
  }

  /** Whether the caller is a thread that can be suspended. */
  boolean isOnHostThread() {
    return Thread.currentThread() != thread;
  }

  /**
   * On the test's thread, waits that begin meanwhile are on top of this one, so it returns only
   * after they have.
   */
  boolean runUntil(String what, BooleanSupplier done, long nanos) {
    return runUntil(what, done, nanos, true);
  }

  /**
   * A device's wait. It never makes the test's own timed wait late, so a pause that begins
   * meanwhile takes effect only after the caller's turn.
   */
  void stall(String what, long nanos) {
    long spare =
        timed == null || isOnHostThread() ? Agenda.NEVER : Math.max(0, timed.latest - now());
    runUntil(what, () -> false, Math.min(nanos, spare), false);
  }

  private boolean runUntil(String what, BooleanSupplier done, long nanos, boolean pausable) {
    checkUsable();
    if (isOnHostThread()) {
      requireNonNull(SimThread.current()).await(done, nanos);
      return done.getAsBoolean();
    }
    Life waiter = life;
    Runner suspended = runner;
    if (scheduler != null) scheduler.lockStack.empty();
    switchTo(null, null);
    waits++;
    try {
      if (waiter == null) {
        drive(what, done, nanos);
      } else {
        drive(what, () -> waiter.isOver() || done.getAsBoolean(), nanos);
        if (pausable) drive(waiter.host + " resumes", () -> !waiter.isPaused(), Agenda.NEVER);
      }
    } catch (Throwable thrown) {
      fail(thrown);
    } finally {
      waits--;
      switchTo(waiter, suspended);
    }
    verify();
    if (waiter != null && waiter.isOver()) throw new HostDown();
    return done.getAsBoolean();
  }

  private void drive(String what, BooleanSupplier done, long nanos) {
    long deadline = agenda.timeAfter(nanos);
    long impatience = deadline == Agenda.NEVER ? agenda.timeAfter(patience) : Agenda.NEVER;
    for (long events = 0; failure == null && !done.getAsBoolean(); events++) {
      if (scheduler != null) scheduler.poll();
      long next = agenda.nextTime();
      if (timed != null && Math.min(next, deadline) > timed.latest) checkOverdue(timed);
      if (next > deadline) {
        agenda.skipTo(deadline);
        return;
      }
      if (next == Agenda.NEVER)
        throw stuck("Nothing is left that could end the wait until " + what);
      if (next > impatience && events > PATIENT_EVENTS)
        throw stuck("Gave up waiting until " + what + ". Simulation.patience() allows longer");
      if (thread.isInterrupted()) throw stuck("Interrupted while waiting until " + what);
      agenda.next().fire();
    }
  }

  private void checkOverdue(TimedWait overdue) {
    timed = null;
    if (overdue.done.getAsBoolean()) return;
    throw stuck(
        "The wait until "
            + overdue.what
            + " cannot end on time, because a handler is still waiting on the same thread. Give the"
            + " handler a listener instead, or use Simulation.runUntil(), which may end late");
  }

  void checkInvariants() {
    for (int i = 0; i < invariants.size(); i++) invariants.get(i).run();
  }

  SimulationFailure stuck(String reason) {
    if (scheduler != null) scheduler.deadlocks.wereReported = true;
    return new SimulationFailure(
        reason + ". At " + Trace.clock(now()) + ":" + WaitReport.of(network.hosts(), test), null);
  }

  @Override
  public Executor globalExecutor() {
    return callersLife().globalExecutor();
  }

  @Override
  public void warned(String message, @Nullable Throwable cause) {
    if (isUnwinding()) return;
    trace.exception(runningHost(), message, cause);
    log.warning = message;
    if (cause != null) strictness.judge(cause, false);
  }

  void threadThrew(SimThread source, Throwable thrown, boolean isHandled) {
    if (isHandled) strictness.judge(thrown, true);
    else LOG.warn("The " + source + " threw", thrown);
  }

  @Override
  protected void threw(Throwable cause, boolean isPassedOn) {
    strictness.judge(cause, isPassedOn);
  }

  @Override
  public void allocated(WatchedStorage storage) {
    leaks.allocated(storage);
  }

  void close() {
    checkThread();
    if (closed) return;
    if (waits > 0) throw new IllegalStateException("A simulation cannot be closed from inside");
    if (scheduler != null) scheduler.deadlocks.checkAtEnd();
    closed = true;
    if (scheduler != null) scheduler.close();
    releaseThread();
    transfers.close();
    verify();
    if (scheduler != null) Hooks.verify();
  }
}
