package io.eddy.handler.ssl;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.concurrent.DefaultPromise;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.ImmediateEventExecutor;
import org.jspecify.annotations.Nullable;

/**
 * The end of a handshake or of the input, which is reported once, by a future and then by an event.
 * It exists before its handler has a loop, and uses that loop once there is one.
 */
final class Outcome extends DefaultPromise<Channel> {
  volatile @Nullable ChannelHandlerContext context;

  Outcome() {
    setUncancellable();
  }

  @Override
  protected EventExecutor defaultExecutor() {
    ChannelHandlerContext added = context;
    return added == null ? ImmediateEventExecutor.INSTANCE : added.executor();
  }

  void report(ChannelHandlerContext ctx, SslCompletionEvent event) {
    Throwable cause = event.cause();
    if (cause == null ? trySuccess(ctx.channel()) : tryFailure(cause))
      ctx.fireUserEventTriggered(event);
  }
}
