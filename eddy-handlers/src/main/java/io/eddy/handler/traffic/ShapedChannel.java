package io.eddy.handler.traffic;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Flow;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.ClosedException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * One channel's delayed writes and its read pause. Only the first write in the queue has booked its
 * bytes, so channels that share a limit take turns. The context's executor owns this.
 */
final class ShapedChannel {
  /** A write, or with {@code then} a place in the queue. */
  private static final class Entry {
    final Object message;
    final ChannelPromise promise;
    final long size;
    @Nullable Runnable then;
    @Nullable Charge charge;

    Entry(Object message, ChannelPromise promise, long size) {
      this.message = message;
      this.promise = promise;
      this.size = size;
    }
  }

  final ChannelHandlerContext ctx;

  /** This channel's own figures, if the handler's are for many. */
  final @Nullable TrafficCounter counter;

  private final AbstractTrafficShapingHandler handler;
  private final ArrayDeque<Entry> queue = new ArrayDeque<>(0);
  private long queuedBytes;
  private @Nullable Future<?> writeTimer;
  private boolean closing;
  private boolean outputEnding;

  private @Nullable Runnable resumeReads;
  private @Nullable Future<?> readTimer;

  ShapedChannel(
      AbstractTrafficShapingHandler handler,
      ChannelHandlerContext ctx,
      @Nullable TrafficCounter counter) {
    this.handler = handler;
    this.ctx = ctx;
    this.counter = counter;
    Flow.of(ctx.channel()).beforeOutputEnds(ctx, this::outputEnds);
  }

  void read(long size) {
    long wait = handler.reserveRead(this, size);
    if (wait == 0) return;
    if (resumeReads == null) resumeReads = Flow.of(ctx.channel()).pauseReads();
    if (readTimer != null) readTimer.cancel(false);
    readTimer = ctx.executor().schedule(this::endPause, wait, NANOSECONDS);
  }

  boolean isReading() {
    return resumeReads == null;
  }

  private void endPause() {
    if (readTimer != null) readTimer.cancel(false);
    readTimer = null;
    Runnable resume = resumeReads;
    resumeReads = null;
    if (resume != null) resume.run();
  }

  void write(Object message, long size, ChannelPromise promise) {
    var write = new Entry(message, promise, size);
    Flow flow = Flow.of(ctx.channel());
    Throwable refusal = flow.refusal();
    if (refusal == null && closing && !queue.isEmpty())
      refusal = new ClosedException(ctx.channel(), "is closed");
    if (refusal != null) {
      fail(write, refusal);
      return;
    }
    handler.counter().countWritten(size);
    if (counter != null) counter.countWritten(size);
    if (queue.isEmpty() && !awaitTurn(write)) {
      passOn(write);
      return;
    }
    queue.add(write);
    count(size);
    if (handler.isBackedUp(queuedBytes))
      flow.queueUntilInput(message, charge -> write.charge = charge);
    else write.charge = flow.queueBehind(message);
  }

  /** Books a write's bytes. Returns false if it may go at once. */
  private boolean awaitTurn(Entry write) {
    long wait = outputEnding ? 0 : handler.reserveWrite(this, write.size);
    if (wait > 0) writeTimer = ctx.executor().schedule(this::passDueOn, wait, NANOSECONDS);
    return wait > 0;
  }

  private void passDueOn() {
    writeTimer = null;
    // A write that re-enters an empty queue starts a timer of its own.
    do passOn(take());
    while (writeTimer == null && !queue.isEmpty() && !awaitTurn(queue.element()));
    ctx.flush();
  }

  /** The channel cannot wait any longer, not even for another handler's last write. */
  private void outputEnds() {
    outputEnding = true;
    passAllOn();
  }

  private void passAllOn() {
    while (!queue.isEmpty()) passOn(take());
  }

  private Entry take() {
    if (writeTimer != null) writeTimer.cancel(false);
    writeTimer = null;
    Entry first = queue.remove();
    count(-first.size);
    return first;
  }

  private void count(long bytes) {
    queuedBytes += bytes;
    handler.queuedBytes.addAndGet(bytes);
  }

  private void passOn(Entry write) {
    if (write.then != null) {
      write.then.run();
      return;
    }
    handler.counter().getRealWrittenBytes().addAndGet(write.size);
    if (counter != null) counter.getRealWrittenBytes().addAndGet(write.size);
    if (write.charge != null) write.charge.release();
    ctx.write(write.message, write.promise);
  }

  private static void fail(Entry write, Throwable cause) {
    if (write.charge != null) write.charge.release();
    ReferenceCountUtil.safeRelease(write.message);
    if (write.then != null) write.then.run();
    else write.promise.tryFailure(cause);
  }

  void afterWrites(Runnable then) {
    if (queue.isEmpty()) {
      then.run();
      return;
    }
    var place = new Entry(then, ctx.voidPromise(), 0);
    place.then = then;
    queue.add(place);
  }

  void close(ChannelPromise promise) {
    if (!promise.setUncancellable()) return;
    closing = !queue.isEmpty();
    if (Flow.of(ctx.channel()).heldCloseNanos() == 0) ctx.close(promise);
    else afterWrites(() -> ctx.close(promise));
  }

  /** The channel has closed, or the handler has left it. */
  void end() {
    endPause();
    if (queue.isEmpty()) return;
    Throwable refusal = Flow.of(ctx.channel()).refusal();
    if (refusal == null && ctx.channel().isOpen()) {
      passAllOn();
      ctx.flush();
      return;
    }
    Throwable cause = refusal != null ? refusal : new ClosedException(ctx.channel(), "is closed");
    while (!queue.isEmpty()) fail(take(), cause);
  }
}
