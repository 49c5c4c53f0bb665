package io.eddy.handler.stream;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.ProgressWatch;
import io.eddy.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A close that waits for transfers. The rest of a short one can be read at once and left to the
 * channel, which finishes it in the background. That is tried when the peer stalls, and with an
 * input of unknown length, which may never end.
 */
final class HeldClose {
  private static final long MOST_READ_AHEAD = 16 << 20;
  private static final int CHUNK_OVERHEAD = 256;
  private static final long UNKNOWN_LENGTH_NANOS = SECONDS.toNanos(2);

  final ChannelPromise promise;
  private final ChannelHandlerContext ctx;
  private final Flow flow;
  private final List<ProgressWatch> watches = new ArrayList<>();
  private long chunks;
  private long readAhead;
  private boolean stalled;
  private boolean waitedLongEnough;

  HeldClose(ChannelHandlerContext ctx, Runnable goOn, Consumer<Throwable> giveUp) {
    this.ctx = ctx;
    promise = ctx.newPromise();
    flow = Flow.of(ctx.channel());
    watch(flow.heldCloseNanos(), () -> giveUp.accept(timedOut()));
    if (flow.hasCloseTimeout()) return;
    Integer stallMillis = ctx.channel().getOption(ChannelOption.STALL_MILLIS);
    watch(
        MILLISECONDS.toNanos(stallMillis == null ? 0 : stallMillis),
        () -> {
          stalled = true;
          goOn.run();
        });
    Runnable deadline =
        () -> {
          waitedLongEnough = true;
          goOn.run();
        };
    watches.add(new ProgressWatch(ctx.executor(), UNKNOWN_LENGTH_NANOS, 0, () -> 0, deadline));
  }

  private void watch(long nanos, Runnable expired) {
    watches.add(
        new ProgressWatch(ctx.executor(), nanos, flow.sent(), () -> flow.sent() + chunks, expired));
  }

  private Throwable timedOut() {
    return flow.reportLoss(
        "its transfer made no progress for "
            + NANOSECONDS.toMillis(flow.heldCloseNanos())
            + " ms. Raise ChannelOption.CLOSE_TIMEOUT_MILLIS to wait longer.");
  }

  void noteChunk() {
    chunks++;
  }

  /** Whether the time has come to read the rest of this input, writable or not. */
  boolean wantsRestOf(ChunkedInput<?> input) {
    long length = input.length();
    if (length < 0) return waitedLongEnough;
    return stalled
        && length - input.progress() <= MOST_READ_AHEAD - readAhead
        && !flow.isShortOfMemory();
  }

  /**
   * Returns the chunks that are ready. Throws if an input of unknown length has more than those.
   */
  List<Object> readRest(ChunkedInput<?> input) throws Throwable {
    List<Object> rest = new ArrayList<>();
    try {
      for (Object chunk;
          !input.isEndOfInput()
              && readAhead <= MOST_READ_AHEAD
              && (chunk = input.readChunk(ctx.alloc())) != null; ) {
        rest.add(chunk);
        readAhead += Math.max(CHUNK_OVERHEAD, Charge.lengthOf(chunk));
      }
      if (input.length() < 0 && !input.isEndOfInput())
        throw flow.reportLoss(
            "its transfer, of unknown length, did not end soon after the close. Close in the write's listener to wait for it, and set ChannelOption.ALLOW_HALF_CLOSURE if the peer may end its output first.");
      return rest;
    } catch (Throwable failure) {
      rest.forEach(ReferenceCountUtil::safeRelease);
      throw failure;
    }
  }

  /** Lets the close go on its way. */
  void proceed() {
    watches.forEach(ProgressWatch::stop);
    ctx.close(promise);
  }
}
