package io.eddy.channel;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GenericFutureListener;
import io.eddy.util.concurrent.Promise;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ChannelFuture} that its holder completes, from any thread. An outbound handler gets one
 * with each operation, and must pass it on or complete it.
 */
public interface ChannelPromise extends ChannelFuture, Promise<Void> {
  /**
   * Marks the operation as successful. Throws {@link IllegalStateException} if it is done already.
   */
  ChannelPromise setSuccess();

  /** Marks the operation as successful. Returns false if it is done already. */
  boolean trySuccess();

  /** This promise or, if it is void, a real one whose failure still reaches the pipeline. */
  ChannelPromise unvoid();

  @Override
  ChannelPromise setSuccess(@Nullable Void result);

  @Override
  ChannelPromise setFailure(Throwable cause);

  @Override
  ChannelPromise addListener(GenericFutureListener<? extends Future<? super Void>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ChannelPromise addListeners(GenericFutureListener<? extends Future<? super Void>>... listeners);

  @Override
  ChannelPromise removeListener(GenericFutureListener<? extends Future<? super Void>> listener);

  @Override
  @SuppressWarnings("unchecked")
  ChannelPromise removeListeners(
      GenericFutureListener<? extends Future<? super Void>>... listeners);

  @Override
  ChannelPromise sync() throws InterruptedException;

  @Override
  ChannelPromise syncUninterruptibly();

  @Override
  ChannelPromise await() throws InterruptedException;

  @Override
  ChannelPromise awaitUninterruptibly();
}
