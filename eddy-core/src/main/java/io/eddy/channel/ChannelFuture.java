package io.eddy.channel;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;

/** A channel operation's result, for any thread. Its listeners run on the channel's loop. */
public interface ChannelFuture extends Future<Void> {
  Channel channel();

  /** Whether this is a {@link Channel#voidPromise()}, which cannot be listened to or waited for. */
  boolean isVoid();

  @Override
  ChannelFuture addListener(GenericFutureListener<? extends Future<? super Void>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ChannelFuture addListeners(GenericFutureListener<? extends Future<? super Void>>... listeners);

  @Override
  ChannelFuture removeListener(GenericFutureListener<? extends Future<? super Void>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ChannelFuture removeListeners(GenericFutureListener<? extends Future<? super Void>>... listeners);

  @Override
  ChannelFuture sync() throws InterruptedException;

  @Override
  ChannelFuture syncUninterruptibly();

  @Override
  ChannelFuture await() throws InterruptedException;

  @Override
  ChannelFuture awaitUninterruptibly();
}
