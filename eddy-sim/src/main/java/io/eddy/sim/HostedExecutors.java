package io.eddy.sim;

import io.eddy.channel.IoEventLoopGroup;
import io.eddy.internal.loop.LoopSettings;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.ReactorFactory;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.RejectedExecutionHandler;
import io.eddy.util.concurrent.internal.StandIns;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Gives the calling host each loop and executor that its code makes, and refuses real ones. */
interface HostedExecutors extends StandIns, ReactorFactory.Maker {
  /** The running host, or else the test. */
  Life callersLife();

  @Override
  default Reactor make(IoEventLoopGroup parent, Executor threadSource, LoopSettings settings) {
    return new SimLoop(parent, new Runner(callersLife(), "loop", threadSource), settings);
  }

  @Override
  default EventExecutor executor(
      @Nullable EventExecutorGroup parent,
      Executor threadSource,
      int maxPendingTasks,
      RejectedExecutionHandler whenFull) {
    var runner = new Runner(callersLife(), "executor", threadSource);
    return new SimExecutor(parent, runner, maxPendingTasks, whenFull);
  }

  @Override
  default EventExecutorGroup executorPerUse(Executor threadSource) {
    return new SimExecutorPerUse(callersLife().engine, threadSource);
  }

  @Override
  default int processors() {
    return Engine.PROCESSORS;
  }

  /** With the agent, a thread that needs no real driver is simulated like any other. */
  @Override
  default void starting(EventExecutor executor, boolean isLocal) {
    Engine engine = callersLife().engine;
    if (executor instanceof Runner.Body) return;
    if (isLocal && engine.scheduler != null && !(executor instanceof Reactor)) return;
    throw engine.escape(
        "started the real thread of " + executor,
        isLocal
            ? "Use a member of a DefaultEventLoopGroup or DefaultEventExecutorGroup that is made"
                + " inside the simulation"
            : "Make its group inside the simulation");
  }

  /** The test itself may hand work to a real executor, since it gets no answer in virtual time. */
  @Override
  default void givingTask(EventExecutor executor) {
    Engine engine = callersLife().engine;
    if (executor instanceof Runner.Body || engine.runningLife() == null) return;
    throw engine.escape(
        "gave a task to the real " + executor, "Make its group inside the simulation");
  }
}
