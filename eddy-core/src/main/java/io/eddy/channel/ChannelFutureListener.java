package io.eddy.channel;

import io.eddy.util.concurrent.GenericFutureListener;

/** A listener for a {@link ChannelFuture}. It runs on the future's executor. */
@FunctionalInterface
public interface ChannelFutureListener extends GenericFutureListener<ChannelFuture> {
  ChannelFutureListener CLOSE = future -> future.channel().close();

  ChannelFutureListener CLOSE_ON_FAILURE =
      future -> {
        if (!future.isSuccess()) future.channel().close();
      };

  ChannelFutureListener FIRE_EXCEPTION_ON_FAILURE =
      future -> {
        Throwable cause = future.cause();
        if (cause != null) future.channel().pipeline().fireExceptionCaught(cause);
      };
}
