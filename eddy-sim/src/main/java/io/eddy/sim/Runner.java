package io.eddy.sim;

import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Simulator;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Gives one loop or executor its turns. With the agent they are taken on a {@link SimThread}, and
 * without it on the test's thread. The trace is the same unless a turn blocks.
 */
final class Runner extends Event implements Executor {
  /** A thread wakes up to this late. The seed picks the delays, and so the interleaving. */
  static final int MAX_DELAY_NANOS = 32 << 10;

  /** What a runner runs. */
  interface Body extends Simulator.Stepped {
    /** Returns the nanoseconds until the next turn is due. */
    long takeTurn() throws Exception;

    void runOn(@Nullable Thread thread);

    boolean isTerminated();
  }

  final Life life;
  final Engine engine;
  private final String name;
  private final Executor threadSource;
  private @Nullable Body body;
  private @Nullable SimThread thread;
  private boolean askedForThread;
  private boolean inTurn;

  Runner(Life life, String kind, Executor threadSource) {
    this.threadSource = threadSource;
    this.life = life;
    engine = life.engine;
    name = life.nameFor(kind);
  }

  void adopt(Body body) {
    this.body = body;
  }

  /** The executor asks for its thread. It gets turns instead. */
  @Override
  public void execute(Runnable threadsLife) {
    life.runners.add(this);
    wake();
  }

  void wake() {
    if (!inTurn && !(isScheduled() && time - engine.now() <= MAX_DELAY_NANOS)) wakeAfter(0);
  }

  private void wakeAfter(long nanos) {
    if (nanos > Agenda.NEVER / 2) return;
    long delay = nanos + 1 + engine.random.nextInt(MAX_DELAY_NANOS);
    engine.agenda.schedule(this, engine.agenda.timeAfter(delay));
  }

  void occupy(@Nullable Thread thread) {
    requireNonNull(body).runOn(thread);
  }

  @Override
  void fire() {
    Body running = requireNonNull(body);
    if (life.isOver() || life.isPaused() || running.isTerminated()) return;
    if (engine.scheduler == null) {
      takeTurnHere(running);
    } else if (thread != null) {
      if (thread.isIdle) thread.fire();
    } else if (!askedForThread) {
      askedForThread = true;
      engine.scheduler.startAtOnce(life, () -> threadSource.execute(this::serve));
    }
  }

  private void takeTurnHere(Body running) {
    engine.trace.turn(life.host);
    engine.switchTo(life, this);
    try {
      takeTurn(running);
    } finally {
      engine.switchTo(null, null);
    }
    engine.checkInvariants();
  }

  private void serve() {
    SimThread own = SimThread.current();
    if (own == null)
      throw engine.escape(
          "gave " + name + " an executor that starts no thread", "Give it a thread factory");
    Body running = requireNonNull(body);
    thread = own;
    engine.switchTo(life, null);
    own.runner = this;
    occupy(own.visible);
    for (takeTurn(running); !running.isTerminated(); takeTurn(running)) {
      own.isIdle = true;
      own.suspend(Agenda.NEVER);
      own.isIdle = false;
    }
    own.runner = null;
    occupy(null);
  }

  private void takeTurn(Body running) {
    inTurn = true;
    try {
      wakeAfter(running.takeTurn());
    } catch (Exception broken) {
      if (!engine.isClosed()) engine.fail(broken);
    } finally {
      inTurn = false;
    }
    if (running.isTerminated()) life.runners.remove(this);
  }

  String waitsFor() {
    if (inTurn)
      return name + " is blocked in a wait" + (thread == null ? "" : WaitReport.place(thread));
    return name + (isScheduled() ? " next runs at " + Trace.clock(time) : " has no timer set");
  }

  @Override
  public String toString() {
    return life.host + "/" + name;
  }
}
