package io.eddy.internal.stream;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.loop.Account;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.WriteBudget;
import io.eddy.internal.memory.FlatStorage;
import io.eddy.internal.memory.Storage;
import io.eddy.util.IllegalReferenceCountException;
import io.eddy.util.internal.Essential;
import io.eddy.util.internal.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A write on its way from another thread to the channel's loop. It is charged for all the way. */
final class TransitWrite implements Essential, Storage.PieceVisitor {
  private static final long FIRST_WAIT_NANOS = MICROSECONDS.toNanos(50);
  private static final long LONGEST_WAIT_NANOS = MILLISECONDS.toNanos(10);

  /** Spare room in a buffer that is too common to count against the water marks. */
  static final int ORDINARY_SLACK = 4096;

  private final WritingChannel channel;
  private final ChannelHandlerContext ctx;
  private final Object message;
  private final ChannelPromise promise;
  private final boolean flush;
  final boolean isReply;
  private final WriteBudget budget;

  private long weight;

  /** The charge for what is not pinned. */
  private long unshared = Backlog.OVERHEAD;

  private long pinnedFootprint;
  private long pinCharge;
  private @Nullable FlatStorage firstPin;
  private @Nullable List<FlatStorage> pins;
  private Throttle.@Nullable Relay relay;

  TransitWrite(
      WritingChannel channel,
      ChannelHandlerContext ctx,
      Object message,
      ChannelPromise promise,
      boolean flush,
      boolean isReply) {
    this.isReply = isReply;
    this.channel = channel;
    this.ctx = ctx;
    this.message = message;
    this.promise = promise;
    this.flush = flush;
    budget = channel.backlog.budget();
  }

  /** Runs on the writer's thread. */
  void depart() {
    Backlog backlog = channel.backlog;

    Reactor origin = Reactor.current();
    if (origin == null) awaitRoom();
    Throwable refusal = backlog.eviction();
    if (refusal != null) {
      channel.refuseWrite(message, promise, refusal);
      return;
    }
    long charge;
    try {
      charge = measure();
    } catch (IllegalReferenceCountException released) {
      charge(pinCharge - unpin());
      channel.refuseWrite(message, promise, released);
      return;
    }
    charge(charge);
    if (origin != null && channel instanceof StreamChannel sink)
      relay = Throttle.noteWriteFrom(origin, sink, weight);
    if (channel.runLater(this)) {
      budget.enforce();
    } else {
      backlog.arrived(weight);
      charge(-unshared - unpin());
      channel.refuseWriteAfterLoopEnded(message, promise);
    }
  }

  private void charge(long bytes) {
    Account.chargeOnAnyThread(budget, bytes);
  }

  /** Slows a thread that outruns a healthy peer, so that the channel is not evicted for it. */
  private void awaitRoom() {
    if (!shouldWait() || Broadcast.isRunning()) return;
    channel.flushSoon(); // Unflushed writes would never make room.
    long limit = channel.settings().nanos(ChannelOption.WRITER_WAIT_MILLIS);
    if (Simulator.tryAwait(() -> !shouldWait(), limit)) return;
    long deadline = System.nanoTime() + limit;
    long step = FIRST_WAIT_NANOS;
    // Polls, because room appears when any channel drains, and no one loop knows of them all.
    for (long left;
        (left = deadline - System.nanoTime()) > 0 && shouldWait();
        step = Math.min(2 * step, LONGEST_WAIT_NANOS)) {
      LockSupport.parkNanos(this, Math.min(step, left));
    }
  }

  private boolean shouldWait() {
    Backlog backlog = channel.backlog;
    return !backlog.isWritable()
        && channel.isActive()
        && budget.isPastHalf()
        && !backlog.isShut()
        && !backlog.isStalled()
        && !Thread.currentThread().isInterrupted();
  }

  /** Adds the message to the channel's backlog, and returns the memory to charge for it. */
  private long measure() {
    long length = 0;
    if (message instanceof ByteBuf buffer) length = measure(buffer);
    else if (message instanceof ByteBufHolder holder) length = measure(holder.content());
    else if (message instanceof CharSequence text) length = copied(text.length());
    else if (message instanceof byte[] array) length = copied(array.length);
    weight = Backlog.weigh(length, pinCharge - ORDINARY_SLACK);
    channel.backlog.departed(weight, Math.max(weight, pinnedFootprint));
    return unshared + pinCharge;
  }

  private int measure(ByteBuf buffer) {
    BufferInternals.visitReadable(buffer, this);
    return buffer.readableBytes();
  }

  private int copied(int length) {
    unshared += length;
    return length;
  }

  @Override
  public void visit(FlatStorage piece, int index, int length) {
    pinCharge += piece.pin(budget);
    if (firstPin == null) {
      firstPin = piece;
    } else {
      if (pins == null) pins = new ArrayList<>();
      pins.add(piece);
    }
    pinnedFootprint += piece.footprint();
  }

  private long unpin() {
    long refund = firstPin == null ? 0 : firstPin.unpin(budget);
    if (pins != null) {
      for (FlatStorage piece : pins) refund += piece.unpin(budget);
    }
    return refund;
  }

  /** Runs on the loop. */
  @Override
  public void run() {
    if (!channel.onLoop() && channel.runLater(this)) return; // The channel has moved.
    channel.backlog.arrived(weight);
    charge(-unshared - unpin());
    if (channel.onLoop()) channel.arrive(this);
    else channel.refuseWriteAfterLoopEnded(message, promise);
  }

  void perform() {
    long before = channel.backlog.everQueued();
    if (flush) ctx.writeAndFlush(message, promise);
    else ctx.write(message, promise);
    if (relay != null) relay.grewInEncoding(channel.backlog.everQueued() - before - weight);
  }
}
