package io.eddy.sim;

import io.eddy.channel.DefaultSelectStrategyFactory;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.LoopSettings;
import io.eddy.util.concurrent.DefaultEventExecutorChooserFactory;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.MultithreadEventExecutorGroup;
import io.eddy.util.concurrent.RejectedExecutionHandlers;
import io.eddy.util.internal.Checks;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A host from one start to the next crash: its executors, sockets and write budget. */
final class Life {
  /** Loops start no threads, but a group wants a source of them. */
  private static final Executor NO_THREADS = Runnable::run;

  final Engine engine;
  final Host host;
  final Set<Runner> runners = new LinkedHashSet<>();
  final Set<SimSocket> sockets = new LinkedHashSet<>();
  final Ports tcpPorts = new Ports();
  final Ports udpPorts = new Ports();

  private @Nullable Budget budget;
  private @Nullable EventExecutor global;
  private final int boot;
  private int named;
  private int pauses;
  private boolean over;

  Life(Engine engine, Host host) {
    this.engine = engine;
    this.host = host;
    boot = host.powerLosses;
  }

  String nameFor(String kind) {
    return kind + "-" + ++named;
  }

  LoopSettings loopSettings() {
    if (budget == null) budget = new Budget(host.writeBudget());
    return new LoopSettings(
        DefaultSelectStrategyFactory.INSTANCE,
        Integer.MAX_VALUE,
        RejectedExecutionHandlers.reject(),
        engine.agenda,
        budget,
        0);
  }

  @Nullable Budget budget() {
    return budget;
  }

  MultiThreadIoEventLoopGroup group(int loops) {
    return new MultiThreadIoEventLoopGroup(
        Checks.positive(loops, "loops"), NO_THREADS, (parent, _) -> new SimLoop(parent, this)) {
      // A dead group never terminates, and a try-with-resources must not wait for that.
      @Override
      public void close() {
        if (canRun()) super.close();
      }
    };
  }

  EventExecutorGroup executors(int count) {
    return new Executors(this, count);
  }

  private static final class Executors extends MultithreadEventExecutorGroup {
    private final Life life;

    Executors(Life life, int count) {
      super(
          count,
          NO_THREADS,
          DefaultEventExecutorChooserFactory.INSTANCE,
          (parent, _) -> new SimExecutor(parent, new Runner(life, "executor")));
      this.life = life;
    }

    @Override
    public void close() {
      if (life.canRun()) super.close();
    }
  }

  EventExecutor globalExecutor() {
    if (global == null) global = new SimExecutor(null, new Runner(this, "global"));
    return global;
  }

  private boolean canRun() {
    return !over && !engine.isClosed();
  }

  boolean isOver() {
    return over;
  }

  /** Whether even the kernel has stopped answering. */
  boolean isPowerless() {
    return boot != host.powerLosses;
  }

  boolean isPaused() {
    return pauses > 0 && !over;
  }

  void pause() {
    pauses++;
  }

  void resume() {
    if (--pauses == 0) runners.forEach(Runner::wake);
  }

  /** Stops all code. With its power on, the kernel still closes the sockets. */
  void end(boolean losingPower) {
    over = true;
    if (losingPower) host.powerLosses++;
    runners.clear();
    for (SimSocket socket : List.copyOf(sockets)) socket.close();
  }
}
