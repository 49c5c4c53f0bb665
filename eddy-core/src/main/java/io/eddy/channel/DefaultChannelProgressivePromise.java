package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.util.concurrent.DefaultProgressivePromise;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;
import org.jspecify.annotations.Nullable;

/**
 * A progressive promise whose listeners run on its channel's loop, unless it is given another
 * executor. Any thread may call it.
 */
public class DefaultChannelProgressivePromise extends DefaultProgressivePromise<Void>
    implements ChannelProgressivePromise {
  private final Channel channel;

  public DefaultChannelProgressivePromise(Channel channel) {
    this.channel = requireNonNull(channel, "channel");
  }

  public DefaultChannelProgressivePromise(Channel channel, EventExecutor executor) {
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
  public ChannelProgressivePromise unvoid() {
    return this;
  }

  @Override
  public ChannelProgressivePromise setSuccess() {
    return setSuccess(null);
  }

  @Override
  public boolean trySuccess() {
    return trySuccess(null);
  }

  @Override
  public ChannelProgressivePromise setProgress(long progress, long total) {
    super.setProgress(progress, total);
    return this;
  }

  @Override
  public ChannelProgressivePromise setSuccess(@Nullable Void result) {
    super.setSuccess(null);
    return this;
  }

  @Override
  public ChannelProgressivePromise setFailure(Throwable cause) {
    super.setFailure(cause);
    return this;
  }

  @Override
  public ChannelProgressivePromise addListener(
      GenericFutureListener<? extends Future<? super Void>> listener) {
    super.addListener(listener);
    return this;
  }

  @Override
  @SuppressWarnings("unchecked")
  public ChannelProgressivePromise addListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners) {
    super.addListeners(listeners);
    return this;
  }

  @Override
  public ChannelProgressivePromise removeListener(
      GenericFutureListener<? extends Future<? super Void>> listener) {
    super.removeListener(listener);
    return this;
  }

  @Override
  @SuppressWarnings("unchecked")
  public ChannelProgressivePromise removeListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners) {
    super.removeListeners(listeners);
    return this;
  }

  @Override
  public ChannelProgressivePromise sync() throws InterruptedException {
    super.sync();
    return this;
  }

  @Override
  public ChannelProgressivePromise syncUninterruptibly() {
    super.syncUninterruptibly();
    return this;
  }

  @Override
  public ChannelProgressivePromise await() throws InterruptedException {
    super.await();
    return this;
  }

  @Override
  public ChannelProgressivePromise awaitUninterruptibly() {
    super.awaitUninterruptibly();
    return this;
  }
}
