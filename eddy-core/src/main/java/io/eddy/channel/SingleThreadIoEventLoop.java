package io.eddy.channel;

import io.eddy.util.concurrent.RejectedExecutionHandler;
import io.eddy.util.internal.Checks;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A loop that divides its time between I/O and tasks. Any thread may call it. */
public abstract class SingleThreadIoEventLoop extends SingleThreadEventLoop implements IoEventLoop {
  private volatile int ioRatio = 50;

  protected SingleThreadIoEventLoop(
      @Nullable EventLoopGroup parent,
      Executor threadSource,
      int maxPendingTasks,
      RejectedExecutionHandler whenFull) {
    super(parent, threadSource, maxPendingTasks, whenFull);
  }

  public int getIoRatio() {
    return ioRatio;
  }

  /**
   * The percentage of a busy loop's time that goes to I/O, from 1 to 100; by default 50. At 100 no
   * time is measured: each turn runs the tasks that were waiting when its I/O ended.
   */
  public void setIoRatio(int ioRatio) {
    this.ioRatio = Checks.between(ioRatio, 1, 100, "ioRatio");
  }

  @Override
  public IoEventLoop next() {
    return this;
  }
}
