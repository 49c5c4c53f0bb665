package io.eddy.internal.pipeline;

import io.eddy.channel.DefaultChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.util.concurrent.BlockingOperationException;
import io.eddy.util.concurrent.EventExecutor;
import org.jspecify.annotations.Nullable;

/** A channel's own promise. If it stands for a write and fails unseen, it logs the failure. */
final class OperationPromise extends DefaultChannelPromise {
  /** Where the operation last started from off the loop. */
  @Nullable Context origin;

  private boolean write;
  private volatile boolean inspected;

  OperationPromise(BaseChannel channel) {
    super(channel);
  }

  /** Its listeners run on an offloaded handler's executor, which may also wait for it. */
  OperationPromise(BaseChannel channel, EventExecutor executor) {
    super(channel, executor);
  }

  void markAsWrite() {
    write = true;
  }

  private BaseChannel owner() {
    return (BaseChannel) channel();
  }

  @Override
  protected EventExecutor defaultExecutor() {
    return owner().executor();
  }

  @Override
  protected void checkDeadLock() {
    Context start = origin;
    if (start != null && start.leadsThroughCurrentThread() && !isDone())
      throw BlockingOperationException.onCurrentThread();
    if (!(owner().executor() instanceof EventLoop loop) || !loop.inEventLoop()) return;
    if (write && owner().inLoop()) owner().completeFlushes();
    if (!isDone()) throw BlockingOperationException.onCurrentThread();
  }

  @Override
  public boolean isSuccess() {
    boolean success = super.isSuccess();
    if (!success && isDone()) inspected = true;
    return success;
  }

  @Override
  public @Nullable Throwable cause() {
    Throwable cause = super.cause();
    if (cause != null) inspected = true;
    return cause;
  }

  @Override
  public boolean tryFailure(Throwable cause) {
    if (!super.tryFailure(cause)) return false;
    if (write && !isWatched()) UnseenFailure.watch(this, owner().executor(), cause);
    return true;
  }

  boolean isSeen() {
    return isWatched() || inspected;
  }
}
