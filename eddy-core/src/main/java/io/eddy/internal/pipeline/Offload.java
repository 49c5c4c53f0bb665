package io.eddy.internal.pipeline;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelDuplexHandler;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandler;
import io.eddy.channel.ChannelOutboundHandler;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.internal.Essential;
import java.net.SocketAddress;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Stands in the pipeline for a handler that runs on another executor, and queues its calls there in
 * order. What the handler passes on returns to the loop like any call from another thread.
 */
final class Offload implements ChannelInboundHandler, ChannelOutboundHandler {
  private static final ChannelHandler PASS_THROUGH = new ChannelDuplexHandler();

  @FunctionalInterface
  private interface Call {
    void run() throws Exception;
  }

  final EventExecutorGroup group;
  final EventExecutor executor;
  private final Context link;

  /** How many messages have been handled since the loop last looked. */
  private final AtomicInteger handled = new AtomicInteger();

  /** The input that the handler has taken since it last passed a message on. */
  private final AtomicLong consumed = new AtomicLong();

  /** How many calls the loop has queued. */
  private long calls;

  /** Set from when TLS is added until what was then queued, for the handler or by it, has gone. */
  private volatile @Nullable EarlyInput earlyInput;

  private volatile @Nullable EarlyInput earlyOutput;

  /** The handler is in channelRead, off the loop. Its executor owns this. */
  private boolean reading;

  private volatile boolean toldAdded;
  private volatile boolean toldRemoved;

  /** The handler's handlerRemoved has returned. */
  private volatile boolean removed;

  Offload(EventExecutorGroup group, EventExecutor executor, Context link) {
    this.group = group;
    this.executor = executor;
    this.link = link;
  }

  /** All of a direction or none of it: a call that skipped the queue would overtake the others. */
  static int widen(int events) {
    int inbound =
        (events & Events.INBOUND & ~Events.EXCEPTION) != 0
            ? Events.INBOUND
            : events & Events.EXCEPTION;
    return inbound | ((events & Events.OUTBOUND) != 0 ? Events.OUTBOUND : 0);
  }

  private ChannelHandler target() {
    return toldRemoved ? PASS_THROUGH : link.handler;
  }

  private ChannelInboundHandler inbound() {
    return (ChannelInboundHandler) target();
  }

  private ChannelOutboundHandler outbound() {
    return (ChannelOutboundHandler) target();
  }

  /** Runs the task behind the queued calls, even if the executor has stopped. */
  void always(Runnable task) {
    calls++;
    if (Essential.offer(executor, task::run)) return;
    if (executor.isShutdown()) executor.terminationFuture().addListener(_ -> task.run());
    else task.run();
  }

  private void event(Call call) {
    always(() -> guard(call));
  }

  private void guard(Call call) {
    try {
      call.run();
    } catch (Throwable failure) {
      link.tellFailure(target(), failure);
    }
  }

  private void operation(ChannelPromise promise, Call call) {
    always(() -> {
      try {
        call.run();
      } catch (Throwable failure) {
        promise.tryFailure(failure);
      }
    });
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    OffloadAccounting.Waiting waiting = accounting().inputWaits(message);
    Essential read =
        () -> {
          consumed.addAndGet(waiting.bytes());
          Object taken = waiting.take();
          link.channel.handlingInput = Thread.currentThread();
          if (taken != null && !EarlyInput.stops(earlyInput, link, taken)) deliver(ctx, taken);
          link.channel.handlingInput = null;
          finished();
        };
    calls++;
    if (Essential.offer(executor, read)) return;
    // The handler may block, so the loop cannot run it; and the stream cannot go on with a gap.
    ReferenceCountUtil.safeRelease(waiting.take());
    finished();
    link.fireExceptionCaught(
        new RejectedExecutionException(
            "Closing "
                + link.channel
                + ", because the executor of "
                + link.name()
                + " has shut down. Shut the loops down first."));
    link.close();
  }

  private void deliver(ChannelHandlerContext ctx, Object message) {
    boolean onLoop = link.channel.inLoop(); // A program may name the loop itself as the executor.
    if (onLoop) link.calls += Context.READ_CALL;
    reading = !onLoop;
    guard(() -> inbound().channelRead(ctx, message));
    reading = false;
    if (onLoop) link.calls -= Context.READ_CALL;
  }

  boolean isReadingHere() {
    return executor.inEventLoop() && reading;
  }

  void stopInput(EarlyInput early) {
    earlyInput = early;
  }

  void stopAll(EarlyInput early) {
    earlyInput = earlyOutput = early;
  }

  /** Stops dropping messages, from the first that the loop queues after this. */
  void resumeBehindQueue(Context tls) {
    EarlyInput early = earlyInput;
    if (early == null || early.tls != tls) return;
    always(() -> {
      if (earlyInput == early) earlyInput = null;
      link.channel.later(() -> {
        if (earlyOutput == early) earlyOutput = null;
      });
    });
  }

  /** Takes a message to the loop, with the input that the next offloaded handler must charge. */
  void passOn(Object message) {
    long input = consumed.getAndSet(0);
    Essential fire =
        () -> {
          if (!link.channel.inLoop()) {
            passOn(message);
            return;
          }
          if (EarlyInput.stops(earlyOutput, link, message)) return;
          long others = accounting().swapRecentInput(input);
          link.fireChannelRead(message);
          accounting().swapRecentInput(others);
        };
    if (!link.channel.later(fire)) ReferenceCountUtil.safeRelease(message);
  }

  private OffloadAccounting accounting() {
    return link.channel.offloadAccounting();
  }

  private void finished() {
    if (handled.getAndIncrement() == 0) link.channel.later(this::report);
  }

  /**
   * Reports in a second task, since replies to the counted messages may be queued behind this one.
   */
  private void report() {
    int count = handled.getAndSet(0);
    link.channel.onLoopOrAfterIt(() -> accounting().inputHandled(count));
  }

  /**
   * Removes the handler: at once on its own thread, where a decoder must stop decoding. The link
   * stays until its queue is empty, or later calls would overtake those in it.
   */
  void leave(Runnable unlink) {
    if (toldAdded && executor.inEventLoop()) tellRemoved();
    link.channel.onLoopOrAfterIt(() -> leaveBehindQueue(unlink));
  }

  /**
   * Removes the handler as its replacement joins. No input may come between the two: the
   * replacement may speak at once, as a TLS client does, and the answer is not for this handler.
   */
  void leaveForReplacement(Runnable join, Runnable unlink) {
    Essential swap =
        () -> {
          join.run();
          leaveBehindQueue(unlink);
        };
    if (toldAdded && executor.inEventLoop()) {
      join.run();
      leave(unlink);
    } else if (link.channel.inLoop()) {
      swap.run();
    } else {
      link.channel.onLoopOrAfterIt(swap);
    }
  }

  private void leaveBehindQueue(Runnable unlink) {
    if (link.added) handlerRemoved(link);
    whenIdle(unlink);
  }

  private void whenIdle(Runnable next) {
    long expected = calls + 1;
    Essential check =
        () -> {
          if (calls == expected) next.run();
          else whenIdle(next);
        };
    always(() -> link.channel.onLoopOrAfterIt(check));
  }

  private void tellRemoved() {
    if (toldRemoved) return;
    toldRemoved = true;
    link.channel.pipeline.callRemoved(link, link.handler);
    removed = true;
  }

  boolean isRemoved() {
    return removed;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) {
    always(() -> {
      toldAdded = true;
      link.channel.pipeline.callAdded(link, link.handler);
    });
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) {
    always(this::tellRemoved);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    always(() -> link.tellFailure(target(), cause));
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    event(() -> inbound().userEventTriggered(ctx, event));
  }

  @Override
  public void channelRegistered(ChannelHandlerContext ctx) {
    event(() -> inbound().channelRegistered(ctx));
  }

  @Override
  public void channelUnregistered(ChannelHandlerContext ctx) {
    event(() -> inbound().channelUnregistered(ctx));
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) {
    event(() -> inbound().channelActive(ctx));
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) {
    event(() -> inbound().channelInactive(ctx));
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) {
    event(() -> inbound().channelReadComplete(ctx));
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ctx) {
    event(() -> inbound().channelWritabilityChanged(ctx));
  }

  @Override
  public void read(ChannelHandlerContext ctx) {
    event(() -> outbound().read(ctx));
  }

  @Override
  public void flush(ChannelHandlerContext ctx) {
    event(() -> outbound().flush(ctx));
  }

  @Override
  public void bind(ChannelHandlerContext ctx, SocketAddress local, ChannelPromise promise) {
    operation(promise, () -> outbound().bind(ctx, local, promise));
  }

  @Override
  public void connect(
      ChannelHandlerContext ctx,
      SocketAddress remote,
      @Nullable SocketAddress local,
      ChannelPromise promise) {
    operation(promise, () -> outbound().connect(ctx, remote, local, promise));
  }

  @Override
  public void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) {
    operation(promise, () -> outbound().disconnect(ctx, promise));
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
    operation(promise, () -> outbound().close(ctx, promise));
  }

  @Override
  public void deregister(ChannelHandlerContext ctx, ChannelPromise promise) {
    operation(promise, () -> outbound().deregister(ctx, promise));
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    OffloadAccounting.Waiting waiting = accounting().writeWaits(message);
    operation(
        promise,
        () -> {
          Object taken = waiting.take(); // What the handler passes on, or keeps, is charged anew.
          if (taken != null) outbound().write(ctx, taken, promise);
          else promise.tryFailure(requireNonNull(accounting().refusal()));
        });
  }
}
