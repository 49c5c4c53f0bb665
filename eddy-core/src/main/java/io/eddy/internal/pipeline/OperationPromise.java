package io.eddy.internal.pipeline;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.DefaultChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.util.concurrent.BlockingOperationException;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;
import io.eddy.util.internal.IgnoresFailure;
import org.jspecify.annotations.Nullable;

/** A channel's own promise. If it stands for a write and fails unseen, it logs the failure. */
final class OperationPromise extends DefaultChannelPromise {
  /** Where the operation last started from off the loop. */
  @Nullable Context origin;

  private boolean write;
  private boolean hasData;

  /** The program has looked at the outcome, waited for it, or listens for it. */
  private volatile boolean seen;

  OperationPromise(BaseChannel channel) {
    super(channel);
  }

  /** Its listeners run on an offloaded handler's executor, which may also wait for it. */
  OperationPromise(BaseChannel channel, EventExecutor executor) {
    super(channel, executor);
  }

  void markAsWrite(Object message) {
    write = true;
    // Programs write the empty buffer only to wait for earlier writes, so its failure loses
    // nothing.
    if (message != Unpooled.EMPTY_BUFFER) hasData = true;
  }

  private BaseChannel owner() {
    return (BaseChannel) channel();
  }

  @Override
  protected EventExecutor defaultExecutor() {
    return owner().executor();
  }

  @Override
  public ChannelPromise addListener(
      GenericFutureListener<? extends Future<? super Void>> listener) {
    if (!ignoresFailure(listener)) seen = true;
    return super.addListener(listener);
  }

  @Override
  @SuppressWarnings("unchecked")
  public ChannelPromise addListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners) {
    for (var listener : listeners) addListener(listener);
    return this;
  }

  private static boolean ignoresFailure(Object listener) {
    return listener instanceof IgnoresFailure || listener == ChannelFutureListener.CLOSE;
  }

  @Override
  protected void checkDeadLock() {
    seen = true;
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
    if (!success && isDone()) seen = true;
    return success;
  }

  @Override
  public @Nullable Throwable cause() {
    Throwable cause = super.cause();
    if (cause != null) seen = true;
    return cause;
  }

  @Override
  public boolean tryFailure(Throwable cause) {
    if (!super.tryFailure(cause)) return false;
    failed(cause);
    return true;
  }

  @Override
  public ChannelPromise setFailure(Throwable cause) {
    super.setFailure(cause);
    failed(cause);
    return this;
  }

  private void failed(Throwable cause) {
    if (hasData && !seen && !owner().needsNoWarning(cause))
      UnseenFailure.watch(this, owner().executor(), cause);
  }

  boolean isSeen() {
    return seen;
  }
}
