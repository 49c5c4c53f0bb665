package io.eddy.sim;

import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.RejectedExecutionHandler;
import io.eddy.util.concurrent.SingleThreadEventExecutor;
import io.eddy.util.concurrent.Ticker;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** An executor without I/O, stepped by a {@link Runner}. */
final class SimExecutor extends SingleThreadEventExecutor implements Runner.Body {
  private final Runner runner;

  SimExecutor(
      @Nullable EventExecutorGroup parent,
      Runner runner,
      int maxPendingTasks,
      RejectedExecutionHandler whenFull) {
    super(parent, runner, maxPendingTasks, whenFull);
    this.runner = runner;
    runner.adopt(this);
  }

  Life life() {
    return runner.life;
  }

  @Override
  public void checkUsable() {
    runner.engine.checkUsable();
  }

  @Override
  public void execute(Runnable task) {
    checkUsable();
    super.execute(task);
  }

  @Override
  public long takeTurn() throws Exception {
    return step();
  }

  /** One task at a time, so that others may run between any two. */
  @Override
  protected void turn() {
    endSleep();
    queueDueTimers(runner.engine.now());
    runTasks(1);
  }

  @Override
  protected void wakeup() {
    runner.wake();
  }

  @Override
  public void runOn(@Nullable Thread thread) {
    occupy(thread);
  }

  @Override
  public Ticker ticker() {
    return runner.engine.agenda;
  }

  @Override
  public RandomGenerator random() {
    return runner.life.host.random();
  }

  @Override
  public String toString() {
    return runner.toString();
  }
}
