package io.eddy.handler.ssl;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.ProgressWatch;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.internal.Essential;
import org.jspecify.annotations.Nullable;

/** How long a close waits for {@code close_notify} to go out, and for the peer's to come in. */
final class CloseTimeouts {
  /** Negative until it is set. */
  volatile long flushMillis = -1;

  volatile long readMillis;

  void applyTo(@Nullable ChannelHandlerContext ctx) {
    if (ctx == null) return;
    long flush = flushMillis;
    if (flush >= 0)
      set(ctx.channel(), ChannelOption.CLOSE_TIMEOUT_MILLIS, flush == 0 ? Long.MAX_VALUE : flush);
    if (readMillis > 0) set(ctx.channel(), ChannelOption.CLOSE_DRAIN_MILLIS, readMillis);
  }

  private static void set(Channel channel, ChannelOption<Integer> option, long millis) {
    channel.setOption(option, (int) Math.min(millis, Integer.MAX_VALUE));
  }

  /** The peer cannot answer before our own bytes have reached it, so sending extends the wait. */
  void closeAfterAnswer(ChannelHandlerContext ctx, Future<?> answer, ChannelPromise promise) {
    if (!promise.setUncancellable()) return;
    Flow flow = Flow.of(ctx.channel());
    Promise<Void> waited = ctx.executor().newPromise();
    var watch =
        new ProgressWatch(
            ctx.executor(),
            MILLISECONDS.toNanos(readMillis),
            flow.sent(),
            flow::sent,
            () -> waited.trySuccess(null));
    answer.addListener(_ -> waited.trySuccess(null));
    waited.addListener(_ -> {
      watch.stop();
      Essential close = () -> ctx.close(promise); // In a task, to follow the answer's event.
      if (!Essential.offer(ctx.executor(), close)) close.run();
    });
  }
}
