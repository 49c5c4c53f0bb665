package io.eddy.channel;

import io.eddy.util.concurrent.RejectedExecutionHandler;
import io.eddy.util.concurrent.SingleThreadEventExecutor;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What every loop offers beyond {@link EventLoop}. Any thread may call it. */
public abstract class SingleThreadEventLoop extends SingleThreadEventExecutor implements EventLoop {
  protected SingleThreadEventLoop(
      @Nullable EventLoopGroup parent,
      Executor threadSource,
      int maxPendingTasks,
      RejectedExecutionHandler whenFull) {
    super(parent, threadSource, maxPendingTasks, whenFull);
  }

  /** Runs the task once, at the end of the current turn or of the next. Any thread may call it. */
  public abstract void executeAfterEventLoopIteration(Runnable task);

  /**
   * How many channels the loop serves. It is exact on the loop, and an estimate on other threads.
   */
  public abstract int registeredChannels();

  @Override
  public @Nullable EventLoopGroup parent() {
    return (EventLoopGroup) super.parent();
  }

  @Override
  public EventLoop next() {
    return this;
  }
}
