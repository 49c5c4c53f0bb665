package io.eddy.channel;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;

/**
 * The outcome of a channel's operation, such as a connect or a write. Any thread may use it. Its
 * listeners run on the channel's loop or, if a handler with its own executor began the operation,
 * on that executor.
 *
 * {@snippet :
 * ctx.writeAndFlush(buffer).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
 * }
 *
 * <p>In a handler, add a listener. {@code sync()} and {@code await()} are for other threads, such
 * as {@code main}.
 */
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
