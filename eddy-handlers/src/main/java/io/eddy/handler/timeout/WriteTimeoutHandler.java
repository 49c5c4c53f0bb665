package io.eddy.handler.timeout;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Flow;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.Essential;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Raises {@link WriteTimeoutException} and closes the channel, dropping what is unsent, if a write
 * is not done within a given time of passing this handler. Zero or less means no limit. Messages
 * pass through untouched. It runs on its context's executor.
 */
public class WriteTimeoutHandler extends ChannelOutboundHandlerAdapter {
  private record Write(ChannelFuture future, long start) {}

  private final long limit;

  /** Oldest first, so that one timer serves them all. Finished ones leave at the next look. */
  private final ArrayDeque<Write> writes = new ArrayDeque<>(1);

  private @Nullable Future<?> timer;
  private boolean timedOut;

  public WriteTimeoutHandler(int timeoutSeconds) {
    this(timeoutSeconds, SECONDS);
  }

  public WriteTimeoutHandler(Duration timeout) {
    this(NANOSECONDS.convert(timeout), NANOSECONDS);
  }

  public WriteTimeoutHandler(long timeout, TimeUnit unit) {
    limit = Timeouts.nanos(timeout, unit);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (limit > 0) {
      promise = promise.unvoid();
      oldestUnfinished();
      writes.add(new Write(promise, ctx.executor().ticker().nanoTime()));
      if (timer == null) checkAfter(ctx, limit);
    }
    ctx.write(message, promise);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    if (timer != null) timer.cancel(false);
    timer = null;
    writes.clear();
  }

  /** Called for each write that is late. By default it fires the exception and closes, once. */
  protected void writeTimedOut(ChannelHandlerContext ctx) throws Exception {
    if (timedOut) return;
    timedOut = true;
    ctx.fireExceptionCaught(WriteTimeoutException.INSTANCE).close();
    Flow.of(ctx.channel()).giveUp("a write took longer than its WriteTimeoutHandler allows.");
  }

  private @Nullable Write oldestUnfinished() {
    Write oldest;
    while ((oldest = writes.peek()) != null && oldest.future.isDone()) writes.remove();
    return oldest;
  }

  private void checkAfter(ChannelHandlerContext ctx, long nanos) {
    timer = ctx.executor().schedule(() -> check(ctx), nanos, NANOSECONDS);
  }

  private void check(ChannelHandlerContext ctx) {
    if (!ctx.executor().inEventLoop()) { // The channel has moved to another loop.
      Essential.offer(ctx.executor(), () -> check(ctx));
      return;
    }
    long now = ctx.executor().ticker().nanoTime();
    for (Write oldest; (oldest = oldestUnfinished()) != null; ) {
      long left = limit - (now - oldest.start);
      if (left > 0) {
        checkAfter(ctx, left);
        return;
      }
      writes.remove();
      try {
        writeTimedOut(ctx);
      } catch (Throwable failure) {
        ctx.fireExceptionCaught(failure);
      }
    }
    timer = null;
  }
}
