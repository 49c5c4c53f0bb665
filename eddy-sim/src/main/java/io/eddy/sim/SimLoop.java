package io.eddy.sim;

import io.eddy.channel.IoEventLoopGroup;
import io.eddy.internal.loop.LoopSettings;
import io.eddy.internal.loop.Reactor;
import io.eddy.util.internal.NameService;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The real loop, on a simulated driver, stepped by a {@link Runner}. */
final class SimLoop extends Reactor implements Runner.Body, NameService {
  /** A turn runs from 1 to 128 tasks, since no time passes in which to measure their share. */
  private static final int TASK_SHARES = 8;

  private final Runner runner;
  private final SimDriver driver;

  SimLoop(IoEventLoopGroup parent, Runner runner, LoopSettings asked) {
    this(parent, new SimDriver(runner), asked);
  }

  private SimLoop(IoEventLoopGroup parent, SimDriver driver, LoopSettings asked) {
    super(parent, driver.runner, driver.runner.life.loopSettings(asked), () -> driver);
    this.driver = driver;
    runner = driver.runner;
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
    long sleep = step();
    if (sleep == 0 || owesWork() || driver.await(0) > 0) return 0;
    account().publish(); // As a real loop does before it sleeps.
    return sleep;
  }

  @Override
  protected void runTaskShare(long ioNanos) {
    if (!hasTasks()) return;
    int share =
        getIoRatio() == 100 ? pendingTasks() : 1 << runner.engine.random.nextInt(TASK_SHARES);
    while (share > 0 && !runner.engine.isUnwinding() && runTasks(1) > 0) share--;
  }

  @Override
  public void runOn(@Nullable Thread thread) {
    occupy(thread);
    current(thread == null ? null : this);
  }

  @Override
  protected void claimThread() {}

  @Override
  protected void releaseThread() {}

  @Override
  public InetAddress[] lookUp(String name) throws UnknownHostException {
    return new InetAddress[] {runner.engine.network.lookUp(runner.life.host, name)};
  }

  @Override
  public long lookUpNanos() {
    return runner.life.host.lookupNanos;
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
