package io.eddy.sim;

import io.eddy.util.concurrent.AbstractEventExecutorGroup;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.ImmediateEventExecutor;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.concurrent.PromiseCombiner;
import io.eddy.util.concurrent.RejectedExecutionHandlers;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Stands in for a {@code VirtualThreadEventExecutorGroup}. Each executor belongs to the host that
 * asked for it.
 */
final class SimExecutorPerUse extends AbstractEventExecutorGroup {
  private final Engine engine;
  private final Executor threadSource;
  private final List<SimExecutor> members = new ArrayList<>();
  private final Promise<Void> termination = ImmediateEventExecutor.INSTANCE.newPromise();
  private boolean shuttingDown;

  SimExecutorPerUse(Engine engine, Executor threadSource) {
    this.engine = engine;
    this.threadSource = threadSource;
  }

  @Override
  public EventExecutor next() {
    engine.checkUsable();
    var runner = new Runner(engine.callersLife(), "executor", threadSource);
    var member =
        new SimExecutor(this, runner, Integer.MAX_VALUE, RejectedExecutionHandlers.reject());
    if (shuttingDown) member.shutdown();
    else members.add(member);
    return member;
  }

  @Override
  public Iterator<EventExecutor> iterator() {
    members.removeIf(member -> member.life().isOver());
    return List.<EventExecutor>copyOf(members).iterator();
  }

  @Override
  public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
    if (shuttingDown) return termination;
    shuttingDown = true;
    var all = new PromiseCombiner(ImmediateEventExecutor.INSTANCE);
    if (!engine.isClosed()) {
      for (EventExecutor member : this)
        all.add(member.shutdownGracefully(quietPeriod, timeout, unit));
    }
    all.finish(termination);
    return termination;
  }

  @Override
  public Future<?> terminationFuture() {
    return termination;
  }

  @Override
  public boolean isShuttingDown() {
    return shuttingDown;
  }

  @Override
  public boolean isShutdown() {
    return shuttingDown && members.stream().allMatch(EventExecutor::isShutdown);
  }

  @Override
  public boolean isTerminated() {
    return termination.isDone();
  }
}
