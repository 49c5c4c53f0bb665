package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Flow;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.Checks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes that a handler keeps, and takes out again in pieces of any size. A write's listener is
 * told the outcome of the piece that has its last byte. The queue owns each buffer until it is
 * removed, and its owner must empty it in the end. Only the channel's loop, or one handler's
 * executor, may call it.
 */
public abstract class AbstractCoalescingBufferQueue {
  private static final class Write {
    final ByteBuf bytes;
    final @Nullable ChannelFutureListener listener;
    @Nullable Charge charge;

    Write(ByteBuf bytes, @Nullable ChannelFutureListener listener) {
      this.bytes = bytes;
      this.listener = listener;
    }

    void refund() {
      Charge held = charge;
      charge = null;
      if (held != null) held.release();
    }

    void tell(ChannelFuture outcome) {
      if (listener != null) outcome.addListener(listener);
    }
  }

  private final @Nullable Channel channel;
  private final boolean updatesWritability;
  private final ArrayDeque<Write> writes;
  private int readableBytes;

  /** A queue that is left behind must not hold a share of the budget for ever. */
  private final ChannelFutureListener onClose = _ -> refundAll();

  /** With a channel, what is queued counts towards its writability and the write budget. */
  protected AbstractCoalescingBufferQueue(@Nullable Channel channel, int initSize) {
    this(channel, initSize, true);
  }

  AbstractCoalescingBufferQueue(
      @Nullable Channel channel, int initSize, boolean updatesWritability) {
    this.channel = channel;
    this.updatesWritability = updatesWritability;
    writes = new ArrayDeque<>(initSize);
  }

  /** Joins two buffers into one, and takes both over unless it throws. */
  protected abstract ByteBuf compose(ByteBufAllocator alloc, ByteBuf cumulation, ByteBuf next);

  /** What {@link #remove} returns if there is nothing. */
  protected abstract @Nullable ByteBuf removeEmptyValue();

  /**
   * Prepares the first of several buffers, which will come to {@code size} bytes, for {@link
   * #compose}.
   */
  protected ByteBuf composeFirst(ByteBufAllocator alloc, ByteBuf first, int size) {
    return composeFirst(alloc, first);
  }

  /** Prepares the first of several buffers for {@link #compose}. By default it is used as it is. */
  protected ByteBuf composeFirst(ByteBufAllocator alloc, ByteBuf first) {
    return first;
  }

  /** A way to {@link #compose} that copies nothing. */
  protected final ByteBuf composeIntoComposite(
      ByteBufAllocator alloc, ByteBuf cumulation, ByteBuf next) {
    return alloc
        .compositeBuffer(Integer.MAX_VALUE)
        .addComponent(true, cumulation)
        .addComponent(true, next);
  }

  /** A way to {@link #compose} that makes one buffer. */
  protected final ByteBuf copyAndCompose(ByteBufAllocator alloc, ByteBuf cumulation, ByteBuf next) {
    ByteBuf both = alloc.ioBuffer(cumulation.readableBytes() + next.readableBytes());
    both.writeBytes(cumulation).writeBytes(next);
    cumulation.release();
    next.release();
    return both;
  }

  /** Takes the buffer over, and puts it at the end of the queue. */
  public final void add(ByteBuf bytes) {
    enqueue(new Write(bytes, null), false);
  }

  /**
   * Takes the buffer over and queues it. The promise completes with the piece that has its last
   * byte.
   */
  public final void add(ByteBuf bytes, ChannelPromise promise) {
    enqueue(new Write(bytes, completing(promise)), false);
  }

  /**
   * Takes the buffer over and queues it. The listener hears of the piece that has its last byte.
   */
  public final void add(ByteBuf bytes, @Nullable ChannelFutureListener listener) {
    enqueue(new Write(bytes, listener), false);
  }

  /** Like {@link #add(ByteBuf, ChannelPromise)}, at the front of the queue. */
  public final void addFirst(ByteBuf bytes, ChannelPromise promise) {
    enqueue(new Write(bytes, completing(promise)), true);
  }

  private static @Nullable ChannelFutureListener completing(ChannelPromise promise) {
    if (promise.isVoid()) return null;
    return outcome -> {
      Throwable cause = outcome.cause();
      if (cause == null) promise.trySuccess();
      else promise.tryFailure(cause);
    };
  }

  private void enqueue(Write write, boolean inFront) {
    if (write.bytes.readableBytes() > Integer.MAX_VALUE - readableBytes)
      throw new IllegalStateException("A queue of buffers holds at most 2 GiB");
    readableBytes += write.bytes.readableBytes();
    if (inFront) writes.addFirst(write);
    else writes.addLast(write);
    if (channel == null || !channel.isOpen()) return;
    if (writes.size() == 1) channel.closeFuture().addListener(onClose);
    if (updatesWritability)
      Flow.of(channel).queueUntilInput(write.bytes, charge -> write.charge = charge);
    else write.charge = Flow.of(channel).queueBehind(write.bytes);
  }

  private void refundAll() {
    List.copyOf(writes).forEach(Write::refund);
  }

  /** The caller refunds it once the queue is in order, since handlers may then re-enter. */
  private Write take() {
    Write first = writes.remove();
    readableBytes -= first.bytes.readableBytes();
    if (writes.isEmpty() && channel != null) channel.closeFuture().removeListener(onClose);
    return first;
  }

  /** Gives the first buffer to the caller, who completes the promise. Null if there is none. */
  public final @Nullable ByteBuf removeFirst(ChannelPromise aggregatePromise) {
    if (writes.isEmpty()) return null;
    Write first = take();
    first.refund();
    first.tell(aggregatePromise);
    return first.bytes;
  }

  /** Gives the caller up to this many bytes, as one buffer. The caller completes the promise. */
  public final @Nullable ByteBuf remove(
      ByteBufAllocator alloc, int bytes, ChannelPromise aggregatePromise) {
    requireNonNull(aggregatePromise, "aggregatePromise");
    int size = Math.min(Checks.notNegative(bytes, "bytes"), readableBytes);
    List<Write> ended = new ArrayList<>(2);
    List<ByteBuf> pieces = new ArrayList<>(2);
    int left = size;
    while (!writes.isEmpty() && writes.element().bytes.readableBytes() <= left) {
      ended.add(take());
      pieces.add(ended.getLast().bytes);
      left -= pieces.getLast().readableBytes();
    }
    if (left > 0) {
      pieces.add(writes.element().bytes.readRetainedSlice(left));
      readableBytes -= left;
    }
    try {
      return pieces.isEmpty() ? removeEmptyValue() : join(alloc, pieces, size);
    } catch (RuntimeException | Error failure) {
      aggregatePromise.tryFailure(failure);
      throw failure;
    } finally {
      ended.forEach(Write::refund);
      for (Write write : ended) write.tell(aggregatePromise);
    }
  }

  private ByteBuf join(ByteBufAllocator alloc, List<ByteBuf> pieces, int size) {
    ByteBuf joined = pieces.getFirst();
    int next = 1;
    try {
      if (pieces.size() > 1) joined = composeFirst(alloc, joined, size);
      for (; next < pieces.size(); next++) joined = compose(alloc, joined, pieces.get(next));
      return joined;
    } catch (RuntimeException | Error failure) {
      ReferenceCountUtil.safeRelease(joined);
      pieces.subList(next, pieces.size()).forEach(ReferenceCountUtil::safeRelease);
      throw failure;
    }
  }

  /** Writes each buffer as it is, without a flush. */
  public final void writeAndRemoveAll(ChannelHandlerContext ctx) {
    while (!writes.isEmpty()) {
      Write first = take();
      first.refund();
      first.tell(ctx.write(first.bytes));
    }
  }

  /** Empties the queue: releases every buffer, and fails its write with this cause. */
  public final void releaseAndFailAll(ChannelOutboundInvoker invoker, Throwable cause) {
    ChannelFuture failed = invoker.newFailedFuture(cause);
    while (!writes.isEmpty()) {
      Write first = take();
      first.refund();
      ReferenceCountUtil.safeRelease(first.bytes);
      first.tell(failed);
    }
  }

  /** Moves everything to the end of another queue. */
  public final void copyTo(AbstractCoalescingBufferQueue other) {
    for (int left = writes.size(); left > 0 && !writes.isEmpty(); left--) {
      Write first = take();
      first.refund();
      other.enqueue(first, false);
    }
  }

  public final int readableBytes() {
    return readableBytes;
  }

  /** Whether no buffer is queued, not even an empty one. */
  public final boolean isEmpty() {
    return writes.isEmpty();
  }

  /** How many buffers are queued. */
  protected final int size() {
    return writes.size();
  }

  @Override
  public String toString() {
    return getClass().getSimpleName()
        + '('
        + readableBytes
        + " bytes in "
        + writes.size()
        + " buffers)";
  }
}
