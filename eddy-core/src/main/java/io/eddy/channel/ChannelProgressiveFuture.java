package io.eddy.channel;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;
import io.eddy.util.concurrent.ProgressiveFuture;

/** The future of a write that reports how many of its bytes are sent. Any thread may call it. */
public interface ChannelProgressiveFuture extends ChannelFuture, ProgressiveFuture<Void> {
  @Override
  ChannelProgressiveFuture addListener(
      GenericFutureListener<? extends Future<? super Void>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ChannelProgressiveFuture addListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners);

  @Override
  ChannelProgressiveFuture removeListener(
      GenericFutureListener<? extends Future<? super Void>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ChannelProgressiveFuture removeListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners);

  @Override
  ChannelProgressiveFuture sync() throws InterruptedException;

  @Override
  ChannelProgressiveFuture syncUninterruptibly();

  @Override
  ChannelProgressiveFuture await() throws InterruptedException;

  @Override
  ChannelProgressiveFuture awaitUninterruptibly();
}
