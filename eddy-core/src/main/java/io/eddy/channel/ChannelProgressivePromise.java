package io.eddy.channel;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;
import io.eddy.util.concurrent.ProgressivePromise;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ChannelProgressiveFuture} that its holder advances and completes. Any thread may call
 * it.
 */
public interface ChannelProgressivePromise
    extends ProgressivePromise<Void>, ChannelProgressiveFuture, ChannelPromise {
  @Override
  ChannelProgressivePromise setProgress(long progress, long total);

  @Override
  ChannelProgressivePromise setSuccess(@Nullable Void result);

  @Override
  ChannelProgressivePromise setFailure(Throwable cause);

  @Override
  ChannelProgressivePromise setSuccess();

  @Override
  ChannelProgressivePromise unvoid();

  @Override
  ChannelProgressivePromise addListener(
      GenericFutureListener<? extends Future<? super Void>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ChannelProgressivePromise addListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners);

  @Override
  ChannelProgressivePromise removeListener(
      GenericFutureListener<? extends Future<? super Void>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ChannelProgressivePromise removeListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners);

  @Override
  ChannelProgressivePromise sync() throws InterruptedException;

  @Override
  ChannelProgressivePromise syncUninterruptibly();

  @Override
  ChannelProgressivePromise await() throws InterruptedException;

  @Override
  ChannelProgressivePromise awaitUninterruptibly();
}
