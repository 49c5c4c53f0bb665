package io.eddy.sim;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.eddy.internal.loop.Reactor;
import io.eddy.internal.memory.BlockCache;
import io.eddy.internal.memory.WatchedStorage;
import io.eddy.internal.memory.WorkingMemory;
import io.eddy.util.internal.Simulator;
import io.eddy.util.internal.Throwables;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Fires events for whoever waits, and knows whose code is running. */
final class Engine extends Simulator implements WatchedStorage.Watcher {
  /** A wait with no timeout gets at least this many events, so that idle days cost no patience. */
  private static final long PATIENT_EVENTS = 1_000_000;

  /** Unwinds code that was waiting when its host went down. */
  static final class HostDown extends Error {
    private static final long serialVersionUID = 1;

    HostDown() {
      super("The simulated host went down during this wait", null, false, false);
    }
  }

  /** {@code latest} is a hundredth past the limit, so that a handler's brief wait does no harm. */
  private record TimedWait(String what, BooleanSupplier done, long latest) {}

  final Agenda agenda = new Agenda();
  final Trace trace = new Trace(agenda);
  final Strictness strictness = new Strictness(this);
  final BufferLeaks leaks = new BufferLeaks(this);
  final RunLog log = new RunLog(this);
  final Moments moments = new Moments();
  final SplittableRandom random;
  final Network network;
  final Transfers transfers;
  final List<Runnable> invariants = new ArrayList<>();
  long patience = MINUTES.toNanos(10);

  private final Thread thread = Thread.currentThread();

  /** The home of what the test itself hands to the global executor. */
  private final Host test;

  /** Whose code is running; null for the test and for the network. */
  private @Nullable Life life;

  private @Nullable Runner runner;
  private int waits;
  private @Nullable TimedWait timed;
  private boolean closed;

  /** Loops swallow what their tasks throw, so a failure waits here. Real threads set it too. */
  private volatile @Nullable Throwable failure;

  Engine(long seed) {
    if (current() != null || Reactor.current() != null)
      throw new IllegalStateException(
          "This thread is running a simulation or a loop already. Close that first.");
    random = new SplittableRandom(seed);
    network = new Network(this);
    transfers = new Transfers(new WorkingMemory());
    test = new Host(this, "test", 0, InetAddress.getLoopbackAddress());
    BlockCache.bypassPool();
    current(this);
  }

  long now() {
    return agenda.nanoTime();
  }

  boolean chance(double probability) {
    return probability > 0 && random.nextDouble() < probability;
  }

  void checkThread() {
    if (Thread.currentThread() == thread) return;
    var misuse =
        new IllegalStateException(
            "The real thread "
                + Thread.currentThread().getName()
                + " touched a simulation, which would make it unrepeatable. Use Host.group() for"
                + " loops, Host.executors() for handler executors and thread pools, and"
                + " Host.timer() for a HashedWheelTimer.");
    fail(misuse);
    throw misuse;
  }

  void checkUsable() {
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
    throw Throwables.sneak(cause);
  }

  boolean isRunning(Life candidate) {
    return life == candidate;
  }

  @Override
  public boolean isUnwinding() {
    return life != null && life.isOver();
  }

  boolean isClosed() {
    return closed;
  }

  Host runningHost() {
    return life == null ? test : life.host;
  }

  /** Makes what follows the code of this host, and of this executor if one is given. */
  void switchTo(@Nullable Life nextLife, @Nullable Runner next) {
    if (runner != null) runner.occupy(null);
    life = nextLife;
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
      // It will be started again if the host is.
    } catch (Exception thrown) {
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
    if (waits > 0 || life != null) return runUntil(what, done, nanos);
    long deadline = agenda.timeAfter(nanos);
    timed = new TimedWait(what, done, deadline + Math.min(nanos / 100, Agenda.NEVER - deadline));
    try {
      return runUntil(what, done, nanos);
    } finally {
      timed = null;
    }
  }

  /** Waits that begin meanwhile are on top of this one, so it returns only after they have. */
  boolean runUntil(String what, BooleanSupplier done, long nanos) {
    return runUntil(what, done, nanos, true);
  }

  /**
   * A device's wait. It never makes the test's own timed wait late, so a pause that begins
   * meanwhile takes effect only after the caller's turn.
   */
  void stall(String what, long nanos) {
    long spare = timed == null ? Agenda.NEVER : Math.max(0, timed.latest - now());
    runUntil(what, () -> false, Math.min(nanos, spare), false);
  }

  private boolean runUntil(String what, BooleanSupplier done, long nanos, boolean pausable) {
    checkUsable();
    Life waiter = life;
    Runner suspended = runner;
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
    return new SimulationFailure(
        reason + ". At " + Trace.clock(now()) + ":" + WaitReport.of(network.hosts()), null);
  }

  @Override
  public Executor globalExecutor() {
    return life == null ? test.globalExecutor() : life.globalExecutor();
  }

  @Override
  public void warned(String message, @Nullable Throwable cause) {
    if (isUnwinding()) return;
    trace.exception(runningHost(), message, cause);
    log.warning = message;
    if (cause != null) strictness.judge(cause, false);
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
    closed = true;
    current(null);
    BlockCache.detach();
    transfers.close();
    verify();
  }
}
