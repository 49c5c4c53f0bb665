package io.eddy.channel.group;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;
import org.jspecify.annotations.Nullable;

/**
 * Completes when an operation has ended on every channel. Iterate it for each one's future. Any
 * thread may call it.
 */
public interface ChannelGroupFuture extends Future<Void>, Iterable<ChannelFuture> {
  ChannelGroup group();

  /** The operation's future on one channel, or null if that was not part of it. */
  @Nullable ChannelFuture find(Channel channel);

  /** Whether it has succeeded on some channels, and not on all. */
  boolean isPartialSuccess();

  /** Whether it has failed on some channels, and not on all. */
  boolean isPartialFailure();

  @Override
  @Nullable ChannelGroupException cause();

  @Override
  ChannelGroupFuture addListener(GenericFutureListener<? extends Future<? super Void>> listener);

  @Override
  ChannelGroupFuture removeListener(GenericFutureListener<? extends Future<? super Void>> listener);

  @Override
  ChannelGroupFuture sync() throws InterruptedException;

  @Override
  ChannelGroupFuture syncUninterruptibly();

  @Override
  ChannelGroupFuture await() throws InterruptedException;

  @Override
  ChannelGroupFuture awaitUninterruptibly();
}
