package io.eddy.internal.pipeline;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.DefaultChannelPromise;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;
import org.jspecify.annotations.Nullable;

/** Never completes, so one serves every write. Failures go to the pipeline. */
final class VoidPromise extends DefaultChannelPromise {
  private boolean reporting;

  VoidPromise(Channel channel) {
    super(channel);
  }

  @Override
  public boolean isVoid() {
    return true;
  }

  @Override
  public ChannelPromise unvoid() {
    return channel().newPromise().addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
  }

  @Override
  public boolean tryFailure(Throwable cause) {
    var channel = (BaseChannel) channel();
    if (!channel.inLoop()) {
      channel.pipeline().fireExceptionCaught(cause);
    } else if (reporting) {
      channel.unhandledException(cause); // exceptionCaught wrote again, and would do so for ever.
    } else {
      reporting = true;
      channel.pipeline().fireExceptionCaught(cause);
      reporting = false;
    }
    return false;
  }

  @Override
  public ChannelPromise setFailure(Throwable cause) {
    tryFailure(cause);
    return this;
  }

  @Override
  public boolean trySuccess(@Nullable Void result) {
    return false;
  }

  @Override
  public ChannelPromise setSuccess(@Nullable Void result) {
    return this;
  }

  @Override
  public boolean setUncancellable() {
    return true;
  }

  @Override
  public boolean isCancellable() {
    return false;
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return false;
  }

  @Override
  public ChannelPromise addListener(
      GenericFutureListener<? extends Future<? super Void>> listener) {
    throw unobservable();
  }

  @Override
  @SuppressWarnings("unchecked")
  public ChannelPromise addListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners) {
    throw unobservable();
  }

  @Override
  protected void checkDeadLock() {
    throw unobservable();
  }

  private static IllegalStateException unobservable() {
    return new IllegalStateException("A void promise never completes. Call unvoid() first.");
  }
}
