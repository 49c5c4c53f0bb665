package io.eddy.internal.flow;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.flow.Backlog.Place;
import io.eddy.internal.loop.Account;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.util.internal.Essential;
import org.jspecify.annotations.Nullable;

/**
 * A write on its way from another thread to the channel's loop. It counts against the budget
 * meanwhile.
 */
final class TransitWrite extends Charge implements Essential {
  private final FlowChannel channel;
  private final ChannelHandlerContext ctx;
  private final Object message;
  private final ChannelPromise promise;
  private final boolean flush;

  /** The channel whose input caused it, if that is known. */
  private final @Nullable FlowChannel source;

  private TransitWrite(
      FlowChannel channel,
      ChannelHandlerContext ctx,
      Object message,
      ChannelPromise promise,
      boolean flush,
      @Nullable FlowChannel source,
      long sizeGuess) {
    super(channel.backlog, message, sizeGuess, true);
    this.channel = channel;
    this.ctx = ctx;
    this.message = message;
    this.promise = promise;
    this.flush = flush;
    this.source = source;
  }

  /**
   * Runs on the writer's thread, which may be a handler that is dealing with the channel's input.
   */
  static void depart(
      FlowChannel channel,
      ChannelHandlerContext ctx,
      Object message,
      ChannelPromise promise,
      boolean flush,
      boolean handlingInput) {
    FlowChannel source = sourceOf(channel, ctx, handlingInput);
    long sizeGuess = 0;
    if (source != null && source != channel) {
      sizeGuess = source.inbox.swapRecentInput(0);
      source.backpressure().fed(channel.backlog);
    } else if (Reactor.current() == null) {
      awaitRoom(channel, message, handlingInput || ctx.executor().inEventLoop());
    }
    new TransitWrite(channel, ctx, message, promise, flush, source, sizeGuess).send();
  }

  /** The channel whose input the calling thread is handling, as far as that can be told. */
  static @Nullable FlowChannel sourceOf(
      FlowChannel channel, ChannelHandlerContext ctx, boolean handlingInput) {
    Reactor origin = Reactor.current();
    if (origin != null && origin.reader() instanceof FlowChannel reader && reader.inLoop())
      return reader;
    // What a handler on another executor writes is, as a rule, a reply to this channel's input.
    boolean isHandler = handlingInput || ctx.executor() != channel.eventLoop();
    return isHandler && !Broadcast.isRunning() ? channel : null;
  }

  private static void awaitRoom(FlowChannel channel, Object message, boolean isHandler) {
    Account account = channel.channelLoop().account();
    if (!WriterWait.mayBeNeeded(account, message)) return;
    var wait = new WriterWait(channel.backlog, account, message, isHandler);
    if (!channel.isActive() || Broadcast.isRunning() || !wait.isNeeded()) return;
    // Unflushed writes would never make room.
    if (wait.isOverShare())
      channel.later(() -> {
        if (channel.inLoop()) channel.flushNow();
      });
    wait.await();
  }

  private void send() {
    waitIn(Place.TRANSIT).awaitEncoder();
    backlog.noteIfUnwritable();
    if (channel.later(this)) {
      backlog.enforceBudget();
    } else {
      release();
      channel.refuseAfterLoopEnded(message, promise);
    }
  }

  /** Runs on the loop. */
  @Override
  public void run() {
    if (!channel.inLoop() && channel.later(this)) return; // The channel has moved.
    long arriving = length() > WriterWait.LONG_MESSAGE ? length() : 0;
    if (arriving > 0) backlog.add(Place.ARRIVING, arriving);
    release();
    if (channel.inLoop()) arrive();
    else channel.refuseAfterLoopEnded(message, promise);
    if (arriving > 0) backlog.add(Place.ARRIVING, -arriving);
  }

  private void arrive() {
    ChannelLoop here = channel.channelLoop();
    long before = backlog.queuedBytes() + backlog.sent();
    BaseChannel outer = here.swapReader(source);
    if (flush) ctx.writeAndFlush(message, promise);
    else ctx.write(message, promise);
    here.swapReader(outer);
    if (source == channel) channel.checkBackpressure();
    long encoded = isUnsized() ? backlog.queuedBytes() + backlog.sent() - before : 0;
    if (encoded > 0) here.account().unsized.encodedAs(encoded);
  }
}
