package io.eddy.channel;

import io.eddy.util.concurrent.GenericFutureListener;

/** A listener for a {@link ChannelFuture}. It runs on the future's executor. */
@FunctionalInterface
public interface ChannelFutureListener extends GenericFutureListener<ChannelFuture> {
  /** Closes the channel when the operation ends, whether it succeeded or not. */
  ChannelFutureListener CLOSE = future -> future.channel().close();

  /** Closes the channel if the operation failed or was cancelled. */
  ChannelFutureListener CLOSE_ON_FAILURE =
      future -> {
        if (!future.isSuccess()) future.channel().close();
      };

  /** Passes a failure to {@code exceptionCaught}, starting at the first handler. */
  ChannelFutureListener FIRE_EXCEPTION_ON_FAILURE =
      future -> {
        Throwable cause = future.cause();
        if (cause != null) future.channel().pipeline().fireExceptionCaught(cause);
      };
}
