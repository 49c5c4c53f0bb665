package io.eddy.handler.stream;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.internal.QueuesWrites;
import io.eddy.channel.socket.ChannelOutputShutdownEvent;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.internal.flow.Flow;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.PromiseNotifier;
import io.eddy.util.internal.Checks;
import io.eddy.util.internal.ClosedException;
import io.eddy.util.internal.Essential;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a {@link ChunkedInput} chunk by chunk while the channel is writable, so that a large one
 * needs little memory. Later writes wait behind it. It owns what it queues, and closes each input
 * before it completes that write's future. It runs on its context's executor, but any thread may
 * call {@link #resumeTransfer}. A progressive promise hears of each chunk once that is sent.
 *
 * <p>A {@code close()}, or the peer's end of input, first sends everything queued. If the peer
 * stalls, a rest of up to 16 MiB is left to the channel to send in the background. With more left,
 * the close gives up after 8 seconds without progress. An input of unknown length may be endless,
 * so it is cut short if it has more than that left after 2 seconds. {@link
 * ChannelOption#CLOSE_TIMEOUT_MILLIS} replaces all this with one limit on the time without
 * progress. If an input fails part of the way through, the channel is closed, so that the peer
 * never gets a stream with a gap.
 *
 * {@snippet :
 * pipeline.addLast(new ChunkedWriteHandler());
 * channel.writeAndFlush(new ChunkedFile(new File("video.mp4")));
 * }
 */
public class ChunkedWriteHandler extends ChannelDuplexHandler implements QueuesWrites {
  /** A peer that keeps up must not keep the loop from its other channels. */
  private static final int STEPS_PER_TURN = 128;

  /** Keeps a place in the queue, and is never written. */
  private static final Object MARK = new Object();

  private final ArrayDeque<QueuedWrite> queue;
  private volatile @Nullable ChannelHandlerContext context;
  private @Nullable HeldClose heldClose;

  /** How many writes at the head of the queue have been flushed. */
  private int flushed;

  /** The pump is on the stack, so whatever would start it only asks for another round. */
  private boolean pumping;

  private boolean pumpAgain;
  private boolean resumeQueued;
  private boolean closing;

  public ChunkedWriteHandler() {
    this(1);
  }

  /** The argument only sizes the queue at the start. */
  public ChunkedWriteHandler(int maxPendingWrites) {
    queue = new ArrayDeque<>(Checks.positive(maxPendingWrites, "maxPendingWrites"));
  }

  /** Goes on with an input that had no chunk ready. Any thread may call it. */
  public void resumeTransfer() {
    ChannelHandlerContext ctx = context;
    if (ctx == null) return;
    if (ctx.executor().inEventLoop()) pump(ctx);
    else Essential.offer(ctx.executor(), this::resumeTransfer);
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    context = ctx;
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (closing) {
      new QueuedWrite(message, promise).finish(closed(ctx, "is closed"));
    } else if (queue.isEmpty() && !(message instanceof ChunkedInput)) {
      ctx.write(message, promise);
    } else if (Flow.of(ctx.channel()).refusal() instanceof ChannelEvictedException eviction) {
      new QueuedWrite(message, promise).finish(eviction);
    } else {
      var write = new QueuedWrite(message, promise);
      queue.add(write);
      write.charge = Flow.of(ctx.channel()).queueBehind(message);
    }
  }

  @Override
  public void flush(ChannelHandlerContext ctx) throws Exception {
    flushed = queue.size();
    if (flushed > 0) pump(ctx);
    ctx.flush();
  }

  /** For the channel, which is about to shut down its output. Not API. */
  @Override
  public final boolean afterQueuedWrites(ChannelHandlerContext ctx, Runnable next) {
    if (queue.isEmpty()) {
      next.run();
    } else {
      queue.add(new QueuedWrite(MARK, ctx.newPromise().addListener(_ -> next.run())));
      flushed = queue.size();
      pump(ctx);
      ctx.flush();
    }
    return true;
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    if (queue.isEmpty() && heldClose == null) {
      ctx.close(promise);
      return;
    }
    if (!promise.setUncancellable()) return;
    HeldClose close = heldClose;
    boolean first = close == null;
    if (close == null)
      heldClose = close = new HeldClose(ctx, () -> pump(ctx), cause -> abandon(ctx, cause));
    close.promise.addListener(new PromiseNotifier<Void, ChannelFuture>(promise));
    if (!first) return;
    closing = true;
    if (!ctx.channel().isActive() || Flow.of(ctx.channel()).heldCloseNanos() == 0)
      failAll(closed(ctx, "is closed"));
    else flush(ctx);
    settle();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ctx) throws Exception {
    if (flushed > 0 && ctx.channel().isWritable()) pump(ctx);
    ctx.fireChannelWritabilityChanged();
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    if (event instanceof ChannelOutputShutdownEvent) {
      failAll(closed(ctx, "has shut down its output"));
      settle();
    }
    ctx.fireUserEventTriggered(event);
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    closing = true;
    if (!queue.isEmpty()) failAll(closed(ctx, "is closed"));
    settle();
    ctx.fireChannelInactive();
  }

  /** Plain messages can go on without this handler, but only up to the first input. */
  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    context = null;
    boolean flush = flushed > 0;
    while (!queue.isEmpty() && !(queue.element().message instanceof ChunkedInput)) {
      passOn(ctx, removeFirst());
    }
    if (!queue.isEmpty()) {
      Throwable cause =
          ctx.channel().isOpen()
              ? new IllegalStateException(
                  "The ChunkedWriteHandler was removed before it had sent this")
              : closed(ctx, "is closed");
      if (queue.element().started) abandon(ctx, cause);
      else failAll(cause);
    }
    if (flush) ctx.flush();
    settle();
  }

  private void pump(ChannelHandlerContext ctx) {
    pumpAgain = true;
    if (pumping) return;
    pumping = true;
    try {
      int steps = 0;
      while (pumpAgain && steps < STEPS_PER_TURN) {
        pumpAgain = false;
        int before = steps;
        while (steps < STEPS_PER_TURN && flushed > 0 && step(ctx)) steps++;
        if (steps > before) ctx.flush();
      }
      if (steps == STEPS_PER_TURN && flushed > 0 && !resumeQueued) {
        resumeQueued = Essential.offer(ctx.executor(), this::resumeQueuedPump);
      }
    } finally {
      pumping = false;
    }
    settle();
  }

  private void resumeQueuedPump() {
    resumeQueued = false;
    resumeTransfer();
  }

  /** Deals with one message or chunk. Returns false if the queue must wait. */
  private boolean step(ChannelHandlerContext ctx) {
    QueuedWrite head = queue.element();
    if (!(head.message instanceof ChunkedInput<?> input)) {
      passOn(ctx, removeFirst());
    } else if (!ctx.channel().isOpen() || !head.promise.setUncancellable()) {
      removeFirst().finish(closed(ctx, "is closed"));
    } else if (heldClose != null && heldClose.wantsRestOf(input)) {
      return writeRest(ctx, head, input, heldClose);
    } else {
      return ctx.channel().isWritable() && writeChunk(ctx, head, input);
    }
    return true;
  }

  private static void passOn(ChannelHandlerContext ctx, QueuedWrite write) {
    // A write is done already if it was cancelled while it waited.
    if (write.promise.isDone() || write.message == MARK) write.finish(null);
    else ctx.write(write.message, write.promise);
  }

  private boolean writeChunk(ChannelHandlerContext ctx, QueuedWrite head, ChunkedInput<?> input) {
    Object chunk = null;
    boolean last;
    try {
      chunk = input.readChunk(ctx.alloc());
      last = input.isEndOfInput();
      head.noteProgress(input);
    } catch (Throwable failure) {
      ReferenceCountUtil.safeRelease(chunk);
      transferFailed(ctx, head, failure);
      return true;
    }
    if (queue.peek() != head) { // The input's own code has ended the transfer.
      ReferenceCountUtil.safeRelease(chunk);
      return true;
    }
    if (chunk == null && !last) return false;
    write(ctx, head, chunk == null ? Unpooled.EMPTY_BUFFER : chunk, last);
    return true;
  }

  private boolean writeRest(
      ChannelHandlerContext ctx, QueuedWrite head, ChunkedInput<?> input, HeldClose close) {
    List<Object> rest;
    boolean ended;
    try {
      rest = close.readRest(input);
      ended = input.isEndOfInput();
      head.noteProgress(input);
    } catch (Throwable failure) {
      abandon(ctx, failure);
      return true;
    }
    if (ended && rest.isEmpty()) rest = List.of(Unpooled.EMPTY_BUFFER);
    for (int i = 0; i < rest.size(); i++)
      write(ctx, head, rest.get(i), ended && i == rest.size() - 1);
    return !rest.isEmpty();
  }

  private void write(ChannelHandlerContext ctx, QueuedWrite head, Object chunk, boolean last) {
    // The last chunk stays queued until it is written, so that no write or close overtakes it.
    head.started = true;
    if (heldClose != null) heldClose.noteChunk();
    long progress = head.progress;
    ChannelFuture written = ctx.write(chunk);
    if (last && queue.peek() == head) removeFirst();
    written.addListener(done -> {
      Throwable cause = done.cause();
      if (cause == null) head.report(progress);
      if (cause != null) transferFailed(ctx, head, cause);
      else if (last) head.finish(null);
    });
  }

  private void transferFailed(ChannelHandlerContext ctx, QueuedWrite transfer, Throwable cause) {
    if (!ctx.executor().inEventLoop()
        && Essential.offer(ctx.executor(), () -> transferFailed(ctx, transfer, cause))) return;
    if (queue.peek() == transfer) removeFirst();
    closing |= transfer.started;
    transfer.finish(cause);
    if (!transfer.started) return;
    // A channel whose output alone has ended cannot have a gap, and may still be reading.
    if (ctx.channel() instanceof DuplexChannel duplex && duplex.isOutputShutdown()) {
      failAll(cause);
      settle();
    } else {
      abandon(ctx, cause);
    }
  }

  private QueuedWrite removeFirst() {
    if (flushed > 0) flushed--;
    QueuedWrite first = queue.remove();
    if (first.charge != null) first.charge.release();
    return first;
  }

  /** Fails what is queued, and closes. */
  private void abandon(ChannelHandlerContext ctx, Throwable cause) {
    closing = true;
    failAll(cause);
    if (heldClose == null) ctx.close();
    settle();
  }

  private void failAll(Throwable cause) {
    List<QueuedWrite> failed = new ArrayList<>();
    while (!queue.isEmpty()) failed.add(removeFirst());
    for (QueuedWrite write : failed) write.finish(cause);
  }

  /** Once the queue is empty, lets go of whatever was held back for it. */
  private void settle() {
    if (!queue.isEmpty()) return;

    HeldClose close = heldClose;
    heldClose = null;
    if (close != null) close.proceed();
  }

  static ClosedChannelException closed(ChannelHandlerContext ctx, String what) {
    return new ClosedException(ctx.channel(), what);
  }
}
