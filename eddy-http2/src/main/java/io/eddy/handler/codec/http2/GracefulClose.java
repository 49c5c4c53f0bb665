package io.eddy.handler.codec.http2;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.ProgressWatch;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.Log;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds a connection's close back: until its streams have finished, if it has a timeout for that,
 * and until the data that was written before it has been sent.
 */
final class GracefulClose {
  private static final Log LOG = new Log(Http2ConnectionHandler.class);

  private final ChannelHandlerContext ctx;
  private final UnsentData unsent;
  private final BooleanSupplier streamsFinished;
  private final Runnable close;
  private final boolean waitsForStreams;
  private @Nullable Future<?> deadline;
  private @Nullable ProgressWatch watch;
  private boolean done;

  /** A timeout of 0 waits only for data, and one of -1 has no end. */
  GracefulClose(
      ChannelHandlerContext ctx,
      UnsentData unsent,
      long timeoutMillis,
      BooleanSupplier streamsFinished,
      Runnable close) {
    this.ctx = ctx;
    this.unsent = unsent;
    this.streamsFinished = streamsFinished;
    this.close = close;
    waitsForStreams = timeoutMillis != 0;
    if (timeoutMillis > 0)
      deadline =
          ctx.executor()
              .schedule(
                  () -> giveUp("its gracefulShutdownTimeoutMillis have passed"),
                  timeoutMillis,
                  MILLISECONDS);
  }

  void check() {
    if (done) return;
    if (!unsent.isOwed() && (!waitsForStreams || streamsFinished.getAsBoolean())) {
      finish();
    } else if (!waitsForStreams && watch == null) {
      long limit = Flow.of(ctx.channel()).heldCloseNanos();
      String why =
          "its peer opened no window for "
              + NANOSECONDS.toMillis(limit)
              + " ms. Raise ChannelOption.CLOSE_TIMEOUT_MILLIS to wait longer";
      watch =
          new ProgressWatch(
              ctx.executor(),
              limit,
              unsent.bytesWritten(),
              unsent::bytesWritten,
              () -> giveUp(why));
    }
  }

  private void giveUp(String why) {
    if (unsent.isOwed())
      LOG.warn(ctx.channel() + " was closed with data unsent, because " + why + '.', null);
    finish();
  }

  void finish() {
    if (done) return;
    done = true;
    if (deadline != null) deadline.cancel(false);
    if (watch != null) watch.stop();
    close.run();
  }
}
