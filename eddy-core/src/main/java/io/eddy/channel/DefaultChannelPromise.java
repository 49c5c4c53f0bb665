package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.util.concurrent.DefaultPromise;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;
import org.jspecify.annotations.Nullable;

/**
 * A promise whose listeners run on its channel's loop, unless it is given another executor. Any
 * thread may call it.
 */
public class DefaultChannelPromise extends DefaultPromise<Void> implements ChannelPromise {
  private final Channel channel;

  public DefaultChannelPromise(Channel channel) {
    this.channel = requireNonNull(channel, "channel");
  }

  public DefaultChannelPromise(Channel channel, EventExecutor executor) {
    super(executor);
    this.channel = requireNonNull(channel, "channel");
  }

  @Override
  protected EventExecutor defaultExecutor() {
    return channel.eventLoop();
  }

  @Override
  public Channel channel() {
    return channel;
  }

  @Override
  public boolean isVoid() {
    return false;
  }

  @Override
  public ChannelPromise unvoid() {
    return this;
  }

  @Override
  public ChannelPromise setSuccess() {
    return setSuccess(null);
  }

  @Override
  public boolean trySuccess() {
    return trySuccess(null);
  }

  @Override
  public ChannelPromise setSuccess(@Nullable Void result) {
    super.setSuccess(null);
    return this;
  }

  @Override
  public ChannelPromise setFailure(Throwable cause) {
    super.setFailure(cause);
    return this;
  }

  @Override
  public ChannelPromise addListener(
      GenericFutureListener<? extends Future<? super Void>> listener) {
    super.addListener(listener);
    return this;
  }

  @Override
  @SuppressWarnings("unchecked")
  public ChannelPromise addListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners) {
    super.addListeners(listeners);
    return this;
  }

  @Override
  public ChannelPromise removeListener(
      GenericFutureListener<? extends Future<? super Void>> listener) {
    super.removeListener(listener);
    return this;
  }

  @Override
  @SuppressWarnings("unchecked")
  public ChannelPromise removeListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners) {
    super.removeListeners(listeners);
    return this;
  }

  @Override
  public ChannelPromise sync() throws InterruptedException {
    super.sync();
    return this;
  }

  @Override
  public ChannelPromise syncUninterruptibly() {
    super.syncUninterruptibly();
    return this;
  }

  @Override
  public ChannelPromise await() throws InterruptedException {
    super.await();
    return this;
  }

  @Override
  public ChannelPromise awaitUninterruptibly() {
    super.awaitUninterruptibly();
    return this;
  }
}
