package io.eddy.handler.stream;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.ProgressWatch;
import java.util.function.Consumer;

/**
 * A close that waits for a transfer. If the peer stalls, the rest of a short transfer is handed to
 * the channel, which can finish it in the background. A long one is given up after a while.
 */
final class HeldClose {
  private static final long MOST_HANDED_OVER = 16 << 20;

  final ChannelPromise promise;
  private final ChannelHandlerContext ctx;
  private final Flow flow;
  private final ProgressWatch stall;
  private final ProgressWatch limit;
  private long steps;
  private boolean stalled;
  private long handedOver;

  HeldClose(ChannelHandlerContext ctx, Runnable goOn, Consumer<Throwable> giveUp) {
    this.ctx = ctx;
    promise = ctx.newPromise();
    flow = Flow.of(ctx.channel());
    Integer stallMillis = ctx.channel().getOption(ChannelOption.STALL_MILLIS);
    stall =
        watch(
            stallMillis == null ? Long.MAX_VALUE : MILLISECONDS.toNanos(stallMillis),
            () -> {
              stalled = true;
              goOn.run();
            });
    limit = watch(flow.heldCloseNanos(), () -> giveUp.accept(timedOut()));
  }

  private ProgressWatch watch(long nanos, Runnable expired) {
    return new ProgressWatch(
        ctx.executor(), nanos, flow.sent(), () -> flow.sent() + steps, expired);
  }

  private Throwable timedOut() {
    return flow.reportLoss(
        "its transfer made no progress for "
            + NANOSECONDS.toMillis(flow.heldCloseNanos())
            + " ms. Raise ChannelOption.CLOSE_TIMEOUT_MILLIS to wait longer.");
  }

  /** Whether to write the next chunk although the channel is not writable. */
  boolean isHandingOver() {
    return stalled && handedOver < MOST_HANDED_OVER && !flow.isShortOfMemory();
  }

  void noteChunk(Object chunk) {
    if (ctx.channel().isWritable()) steps++;
    else handedOver += Math.max(256, Charge.lengthOf(chunk));
  }

  /** Lets the close go on its way. */
  void proceed() {
    stall.stop();
    limit.stop();
    ctx.close(promise);
  }
}
