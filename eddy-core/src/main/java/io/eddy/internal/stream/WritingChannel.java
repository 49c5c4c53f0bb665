package io.eddy.internal.stream;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.monitor.Observers;
import io.eddy.monitor.Incident;
import io.eddy.util.internal.ClosedException;
import io.eddy.util.internal.Log;
import org.jspecify.annotations.Nullable;

/** A socket channel that queues writes, and so takes part in writability and the write budget. */
public abstract class WritingChannel extends SocketBase {
  private static final Log LOG = new Log(ChannelEvictedException.class);

  final Backlog backlog = new Backlog(this);

  @SuppressWarnings("this-escape")
  WritingChannel(@Nullable Channel parent) {
    super(parent);
  }

  /** Sends everything written so far, without waiting for a batch to end. */
  abstract void flushNow();

  /** Looks at writability again, at the end of the batch. */
  abstract void settleSoon();

  /** Frees the unsent bytes, and runs no user code. */
  abstract void dropBytes();

  /** Makes a write that has come from another thread. */
  abstract void arrive(TransitWrite write);

  /** What the queue has charged to the budget, apart from pins, which know who paid for them. */
  abstract long unsharedCharge();

  @Override
  protected final void movingTo(EventLoop target) {
    long charge = unsharedCharge();
    if (charge == 0) return;
    backlog.budget().charge(-charge);
    ((Reactor) target).account().budget().charge(charge);
  }

  @Override
  protected final void writeLater(
      ChannelHandlerContext ctx, Object message, ChannelPromise promise, boolean flush) {
    // What a handler on another executor writes is, as a rule, a reply to this channel's input.
    boolean isReply =
        (ctx.executor() != eventLoop() || isHandlingInput()) && !Broadcast.isRunning();
    new TransitWrite(this, ctx, message, promise, flush, isReply).depart();
  }

  @Override
  protected final Runnable chargeOffloadedWrite(Object message) {
    return new HeldWrite(this, message, true).begin();
  }

  /** Has the loop send everything written so far, although no handler has flushed it. */
  final void flushSoon() {
    later(() -> {
      if (inLoop()) flushNow();
    });
  }

  final Throwable whyShut() {
    Throwable eviction = backlog.eviction();
    if (eviction != null) return eviction;
    return isOpen() ? new ClosedException(this, "has shut down its output") : closedException();
  }

  final Throwable unsupported(Object message, String wanted) {
    return new UnsupportedOperationException(
        this
            + " cannot send a "
            + message.getClass().getName()
            + ". Add a handler that encodes it as a "
            + wanted
            + '.');
  }

  final void refuseWrite(Object message, ChannelPromise promise, Throwable cause) {
    refuse(message, promise, cause);
  }

  final void refuseWriteAfterLoopEnded(Object message, ChannelPromise promise) {
    refuse(message, promise, loopEnded());
  }

  /** An eviction has been logged already. */
  @Override
  protected void unhandledException(Throwable cause) {
    if (cause != backlog.eviction()) super.unhandledException(cause);
  }

  final void evicted(Incident.Evicted incident) {
    if (!inLoop()) {
      later(() -> evicted(incident));
      return;
    }
    if (phase() != Phase.CLOSED) {
      backlog.freeEvicted();
      reactor().meter().evicted();
      Observers.report(incident);
      LOG.warn(requireNonNull(whyShut().getMessage()), null);
      pipeline().fireExceptionCaught(whyShut());
      abort(whyShut());
    }
    backlog.budget().reconsider(Long.MAX_VALUE);
  }

  @Override
  public final boolean isWritable() {
    return backlog.isWritable();
  }

  @Override
  public final long bytesBeforeUnwritable() {
    return isWritable()
        ? Math.max(0, settings().waterMark.high() + 1L - backlog.pendingBytes())
        : 0;
  }

  @Override
  public final long bytesBeforeWritable() {
    if (backlog.isShut()) return Long.MAX_VALUE;
    return isWritable() ? 0 : Math.max(0, backlog.pendingBytes() + 1 - settings().waterMark.low());
  }
}
