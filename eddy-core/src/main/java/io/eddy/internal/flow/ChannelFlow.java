package io.eddy.internal.flow;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.loop.Resident;
import io.eddy.internal.pipeline.BaseChannel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link FlowChannel} as its handlers and its loop see it, which keeps this out of its API. */
final class ChannelFlow extends BacklogFlow implements Resident {
  private final FlowChannel channel;
  private @Nullable Consumer<Runnable> finisher;

  ChannelFlow(FlowChannel channel) {
    super(channel.backlog);
    this.channel = channel;
  }

  private void onLoop(Runnable action) {
    if (channel.inLoop()) action.run();
    else channel.later(() -> onLoop(action));
  }

  // Writes

  @Override
  public @Nullable Throwable refusal() {
    return backlog.isShut() ? channel.whyShut() : null;
  }

  @Override
  public Charge queueBehind(Object message) {
    if (!channel.inLoop()) return super.queueBehind(message);
    backlog.beforeWrite(channel.channelLoop().turnTime());
    return noted(super.queueBehind(message));
  }

  @Override
  public Waiting writeWaits(Object message) {
    backlog.beforeWrite(channel.channelLoop().turnTime());
    Waiting write = super.writeWaits(message);
    channel.noteWriter(Backlog.OVERHEAD + write.bytes());
    // The deferred flush fires the writability event.
    if (!backlog.isWritable()) channel.sender.defer();
    return write;
  }

  private Charge noted(Charge charge) {
    channel.noteWriter(Backlog.OVERHEAD + charge.bytes());
    return charge;
  }

  @Override
  public void queueUntilInput(Object message, Consumer<Charge> keeper) {
    boolean fromOthers =
        backlog.loop != null && channel.inLoop() && channel.channelLoop().reader() != channel;
    if (fromOthers) backlog.beforeWrite(channel.channelLoop().turnTime());
    super.queueUntilInput(message, fromOthers ? charge -> keeper.accept(noted(charge)) : keeper);
  }

  @Override
  void checkUnwritable() {
    backlog.noteIfUnwritable();
    if (backlog.loop != null) onLoop(backlog::checkUnwritable);
  }

  @Override
  public boolean writeLeading(
      ChannelHandlerContext ctx, byte[] head, int length, ByteBuf rest, ChannelPromise promise) {
    if (BaseChannel.nextToWrite(ctx) != channel
        || !channel.conduit.carriesBytes()
        || promise.isDone()
        || rest.refCnt() == 0) return false;
    channel.write(head, length, rest, promise);
    return true;
  }

  @Override
  public void beforeOutputEnds(ChannelHandlerContext ctx, Runnable lastWrites) {
    // A handler on another executor could not write in time.
    if (ctx.executor() != channel.eventLoop()) return;
    // A later layer writes through the earlier ones, so it goes first.
    Runnable earlier = channel.lastWrites;
    channel.lastWrites =
        () -> {
          lastWrites.run();
          if (earlier != null) earlier.run();
        };
  }

  @Override
  public @Nullable StreamBacklog newStreamBacklog(
      String name, Consumer<ChannelEvictedException> evicted) {
    if (!channel.inLoop()) return null;
    return new StreamBacklog(channel.channelLoop(), backlog, name + " of " + channel, evicted);
  }

  @Override
  public void beforeShutdown(Consumer<Runnable> finisher) {
    this.finisher = finisher;
  }

  @Override
  public Throwable reportLoss(String why) {
    return channel.reportLoss(why);
  }

  @Override
  public void giveUp(String why) {
    onLoop(() -> channel.giveUp(why));
  }

  @Override
  public void apartFromRead(Runnable action) {
    if (channel.inLoop()) channel.channelLoop().apartFromRead(action);
    else action.run();
  }

  // Input

  @Override
  public void fireWithMoreToCome(ChannelHandlerContext ctx, Object message) {
    ChannelLoop loop = channel.inLoop() ? backlog.loop : null;
    if (loop != null) loop.beginBatch();
    try {
      ctx.fireChannelRead(message);
    } finally {
      if (loop != null) loop.endBatch();
    }
  }

  @Override
  public void beginBatch() {
    if (channel.inLoop()) channel.channelLoop().beginBatch();
  }

  @Override
  public void endBatch() {
    if (channel.inLoop()) channel.channelLoop().endBatch();
  }

  @Override
  public Runnable pauseReads() {
    onLoop(() -> channel.inbox.pause(1));
    return () -> onLoop(() -> channel.inbox.pause(-1));
  }

  @Override
  public Runnable delayEnd() {
    onLoop(() -> channel.inbox.delayEnd(1));
    return () -> onLoop(() -> channel.inbox.delayEnd(-1));
  }

  @Override
  public boolean isPaused() {
    return channel.inbox.isSlowed();
  }

  @Override
  public boolean isBehind() {
    return Backpressure.mayBeNeeded(backlog) && Backpressure.isBehind(backlog, false);
  }

  @Override
  public void whenCaughtUp(Runnable action) {
    backlog.addWaiter(
        new Backlog.Waiter() {
          @Override
          public boolean mustWait() {
            return Backpressure.isBehind(backlog, true);
          }

          @Override
          public void resume() {
            action.run();
          }
        });
  }

  @Override
  public Waiting inputWaits(Object message) {
    channel.inbox.passedToExecutor();
    return super.inputWaits(message);
  }

  @Override
  public long swapRecentInput(long bytes) {
    return channel.inbox.swapRecentInput(bytes);
  }

  @Override
  public void inputHandled(int count) {
    if (!channel.inLoop()) return; // The loop has ended, or is ending on its own thread.
    channel.inbox.handled(count);
    if (channel.isOpen()) channel.checkBackpressure();
    else channel.leaveIfDone();
  }

  // The loop

  @Override
  public void windDown() {
    Consumer<Runnable> first = finisher;
    finisher = null;
    if (first != null && channel.isActive()) {
      first.accept(this::windDown);
      return;
    }
    channel.windDown();
    channel.leaveIfDone();
  }

  @Override
  public void abort() {
    channel.giveUp("its group's shutdown timed out. Allow shutdownGracefully() longer.");
    channel.leaveIfDone();
  }

  @Override
  public @Nullable BaseChannel channel() {
    return channel;
  }

  @Override
  public boolean isKeptFromReading() {
    return channel.inbox.isPaused();
  }

  @Override
  public Budget.Holder holder() {
    return backlog;
  }
}
