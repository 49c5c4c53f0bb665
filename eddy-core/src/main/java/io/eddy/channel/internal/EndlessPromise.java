package io.eddy.channel.internal;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.DefaultChannelPromise;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;
import org.jspecify.annotations.Nullable;

/** What void promises share: they never complete. A subclass says where a failure goes. */
public abstract class EndlessPromise extends DefaultChannelPromise {
  protected EndlessPromise(Channel channel) {
    super(channel);
  }

  @Override
  public boolean isVoid() {
    return true;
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
