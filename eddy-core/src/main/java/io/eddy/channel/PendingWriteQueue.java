package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Flow;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.PromiseCombiner;
import io.eddy.util.internal.Essential;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes that a handler keeps for later. They count towards writability and the write budget. Those
 * still here after {@code channelInactive} are failed. The queue owns each message until it is
 * removed. Only the executor of its context, or its channel's loop, may call it.
 */
public final class PendingWriteQueue {
  private static final class Write {
    final Object message;
    final ChannelPromise promise;
    final int bytes;
    @Nullable Charge charge;

    Write(Object message, ChannelPromise promise) {
      this.message = requireNonNull(message, "message");
      this.promise = requireNonNull(promise, "promise");
      bytes =
          switch (message) {
            case ByteBuf buffer -> buffer.readableBytes();
            case ByteBufHolder holder -> holder.content().readableBytes();
            default -> 0;
          };
    }

    void fail(Throwable cause) {
      ReferenceCountUtil.safeRelease(message);
      promise.tryFailure(cause);
    }
  }

  private final Channel channel;
  private final ChannelOutboundInvoker next;
  private final Supplier<EventExecutor> executor;
  private final Queue<Write> writes = new ArrayDeque<>(2);
  private final ChannelFutureListener onClose = _ -> failLeftovers();
  private long bytes;

  /** Writes go on from this context. */
  public PendingWriteQueue(ChannelHandlerContext ctx) {
    channel = ctx.channel();
    next = ctx;
    executor = ctx::executor;
  }

  /** Writes go through the whole pipeline. */
  public PendingWriteQueue(Channel channel) {
    this.channel = channel;
    next = channel;
    executor = channel::eventLoop;
  }

  public boolean isEmpty() {
    return writes.isEmpty();
  }

  public int size() {
    return writes.size();
  }

  /** The readable bytes of the buffers and buffer holders in the queue. */
  public long bytes() {
    return bytes;
  }

  /** The oldest message, which stays in the queue, or null. */
  public @Nullable Object current() {
    Write oldest = writes.peek();
    return oldest == null ? null : oldest.message;
  }

  /**
   * Takes the message over and queues it. If the channel takes no more writes, it releases the
   * message and fails the promise at once.
   */
  public void add(Object message, ChannelPromise promise) {
    var write = new Write(message, promise);
    Throwable refusal = refusal();
    if (refusal != null) {
      write.fail(refusal);
      return;
    }
    writes.add(write);
    bytes += write.bytes;
    if (writes.size() == 1) channel.closeFuture().addListener(onClose);
    Flow.of(channel).queueUntilInput(message, charge -> write.charge = charge);
  }

  /** Releases the oldest message, and leaves its promise to the caller. Null if there is none. */
  public @Nullable ChannelPromise remove() {
    Write oldest = take();
    if (oldest == null) return null;
    ReferenceCountUtil.safeRelease(oldest.message);
    return oldest.promise;
  }

  /** Writes the oldest message, without a flush. Null if there is none. */
  public @Nullable ChannelFuture removeAndWrite() {
    Write oldest = take();
    return oldest == null ? null : next.write(oldest.message, oldest.promise);
  }

  /** Writes everything, without a flush, and returns one future for all. Null if there is none. */
  public @Nullable ChannelFuture removeAndWriteAll() {
    if (isEmpty()) return null;
    var all = new PromiseCombiner(executor.get());
    for (Write write = take(); write != null; write = take())
      all.add(next.write(write.message, write.promise.unvoid()));
    // Each write reports its own failure.
    ChannelPromise done = next.newPromise().addListener(_ -> {});
    all.finish(done);
    return done;
  }

  /** Releases the oldest message, if there is one, and fails its promise. */
  public void removeAndFail(Throwable cause) {
    requireNonNull(cause, "cause");
    Write oldest = take();
    if (oldest != null) oldest.fail(cause);
  }

  /** Releases every message, and fails its promise. */
  public void removeAndFailAll(Throwable cause) {
    while (!isEmpty()) removeAndFail(cause);
  }

  private @Nullable Write take() {
    Write oldest = writes.poll();
    if (oldest == null) return null;
    bytes -= oldest.bytes;
    if (isEmpty()) channel.closeFuture().removeListener(onClose);
    if (oldest.charge != null) oldest.charge.release();
    return oldest;
  }

  private @Nullable Throwable refusal() {
    Throwable refusal = Flow.of(channel).refusal();
    return refusal != null || channel.isOpen() ? refusal : new ClosedChannelException();
  }

  /**
   * The channel queues its last events only after this call. Two turns through the loop's queue put
   * the failure behind them, so that the owner can still deal with its writes in channelInactive.
   */
  private void failLeftovers() {
    EventExecutor loop = channel.eventLoop();
    Essential fail = () -> removeAndFailAll(requireNonNull(refusal()));
    later(loop, () -> later(loop, () -> later(executor.get(), fail)));
  }

  private static void later(EventExecutor executor, Essential task) {
    if (!Essential.offer(executor, task)) task.run();
  }
}
