package io.eddy.internal.flow;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.channel.socket.ChannelInputShutdownReadComplete;
import io.eddy.channel.socket.ChannelOutputShutdownEvent;
import io.eddy.channel.socket.ChannelOutputShutdownException;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.UnbudgetedLoop;
import io.eddy.internal.monitor.Observers;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.monitor.Incident;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.ClosedException;
import io.eddy.util.internal.Log;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NotYetConnectedException;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A channel on a loop, with every guarantee about memory and closing. A subclass binds, connects,
 * and supplies the {@link Conduit}.
 */
public abstract class FlowChannel extends QueuedChannel {
  private static final Log LOG = new Log(Channel.class);
  private static final Log EVICTIONS = new Log(ChannelEvictedException.class);
  private static final long BACKGROUND_NANOS = SECONDS.toNanos(60);

  final Conduit conduit;
  final Inbox inbox;
  final Sender sender;

  /** Lets handlers write just before the output ends. */
  @Nullable Runnable lastWrites;

  // Most channels never relay or pause, and so never have these.
  private @Nullable Backpressure backpressure;
  private volatile @Nullable PausedReaders pausedReaders;

  /** Gives up on a close, or on the input behind a failed send. */
  private @Nullable ProgressWatch closeWatch;

  /** A failure that has been logged already, or that means only that the peer has gone. */
  private volatile @Nullable Throwable quietFailure;

  /**
   * A send has found the peer gone, and {@link #quietFailure} holds the cause. The remaining input
   * is delivered before the channel closes.
   */
  private volatile boolean sendFailed;

  private int slot = -1;

  /** Stays true while the channel closes, unlike isActive(). */
  private boolean connected;

  private boolean detaching;
  private boolean everStalled;

  /** The conduit is closed. A closed channel that is still sending has not finished. */
  private boolean finished;

  @SuppressWarnings("this-escape")
  protected FlowChannel(@Nullable Channel parent) {
    super(parent);
    conduit = newConduit();
    inbox = new ChannelInbox();
    sender = new ChannelSender();
  }

  /** Called by the constructor. */
  protected abstract Conduit newConduit();

  /** Whether a flush should wait for a connect, instead of failing. */
  protected boolean isConnecting() {
    return false;
  }

  /** Whether a close means that the program has given up, so that it ends at the first stall. */
  protected boolean closeCancels() {
    return false;
  }

  /** The channel is closing, so a connect that is under way fails. */
  protected void cancelConnect(Throwable cause) {}

  /** For a channel that runs on no other kind of loop. */
  protected final Reactor reactor() {
    return (Reactor) eventLoop();
  }

  final ChannelLoop channelLoop() {
    return requireNonNull(backlog.loop);
  }

  protected final Conduit conduit() {
    return conduit;
  }

  // Joining and leaving a loop

  @Override
  protected boolean isCompatible(EventLoop candidate) {
    return candidate instanceof Reactor;
  }

  @Override
  protected final void movingTo(EventLoop target) {
    ChannelLoop from = backlog.loop;
    ChannelLoop to = target instanceof Reactor own ? own : new UnbudgetedLoop(target);
    if (from != null) sender.moveCharge(from, to);
    if (from != null && everStalled) from.account().budget().stalled.forget(backlog);
    backlog.loop = to;
  }

  @Override
  protected final void doRegister() throws IOException {
    ChannelLoop loop = channelLoop();
    if (loop.isClosing()) throw new RejectedExecutionException(loop + " is shutting down");
    conduit.attach(loop);
    slot = loop.admit((ChannelFlow) flow);
    inbox.attached(true);
    if (connected) sender.start();
    if (!sender.isEmpty()) sender.defer();
    if (pausedReaders != null) pausedReaders.watch();
  }

  @Override
  protected void doDeregister() {
    detaching = true;
    inbox.attached(false);
    sender.stop();
    if (pausedReaders != null) pausedReaders.unwatch();
    conduit.detach();
    if (isConnecting()) abort(new ClosedException(this, "was deregistered while connecting"));
  }

  private void leaveLoop() {
    if (slot >= 0) channelLoop().dismiss(slot);
    slot = -1;
  }

  /** The budget must see a closed channel for as long as its input waits for an executor. */
  final void leaveIfDone() {
    if (!finished || !isClosed()) return;
    if (!inbox.isWithExecutors() || backlog.isEvicted() || channelLoop().isClosing()) leaveLoop();
  }

  /** The channel is connected before it has a loop. */
  protected final void accepted() {
    connected = true;
    activate();
  }

  /** A bind or a connect has made the channel active. */
  protected final void opened(ChannelPromise promise) {
    connected = true;
    sender.start();
    activate(promise);
    inbox.update();
    sender.sendNow();
  }

  protected final boolean wasOpened() {
    return connected;
  }

  // What the conduit reports

  /** Takes a message over. {@code more} says that another follows in the same batch. */
  protected final void received(Object message, boolean more) {
    inbox.received(message, more);
  }

  protected final void readComplete() {
    inbox.readComplete();
  }

  /** The peer has ended its output, or reading has failed. */
  protected final void inputEnded(@Nullable IOException failure) {
    inbox.ended(failure);
  }

  /** The connection is broken, with input still to be read from the conduit. */
  protected final void peerReset() {
    inbox.drain();
  }

  /** There is room to send. */
  protected final void writable() {
    sender.sendNow();
  }

  protected final void sent(boolean full, @Nullable IOException failure) {
    sender.sent(full, failure);
  }

  /** The conduit has finished detaching or closing. */
  protected final void released() {
    if (finished) {
      if (!isClosed()) closed();
      leaveIfDone();
    } else if (detaching && isOpen()) {
      detaching = false;
      leaveLoop();
      deregistered();
    }
  }

  // Reading

  @Override
  protected final void doRead() {
    inbox.request();
  }

  @Override
  protected void stopReading() {
    inbox.cancelRequest();
  }

  final Backpressure backpressure() {
    if (backpressure == null) backpressure = new Backpressure(this, inbox);
    return backpressure;
  }

  final void checkBackpressure() {
    if (backpressure != null || Backpressure.mayBeNeeded(backlog)) backpressure().check();
  }

  private final class ChannelInbox extends Inbox {
    @Override
    QueuedChannel channel() {
      return FlowChannel.this;
    }

    @Override
    Conduit conduit() {
      return conduit;
    }

    @Override
    void afterHandlers() {
      checkBackpressure();
    }

    @Override
    void deliverEnd(@Nullable IOException failure, boolean handlersStuck) {
      IOException sendFailure = sendFailure();
      // A reset is reported only once, so after a send has met it the input seems to end cleanly.
      if (failure == null && sendFailure != null && conduit.cutsInputShort(sendFailure))
        failure = sendFailure;
      if (failure != null) {
        quietFailure = failure.getCause() == null ? failure : null;
        pipeline().fireExceptionCaught(failure);
        abort(failure);
      } else if (sendFailure != null) {
        abort(sendFailure);
      } else if (settings().get(ChannelOption.ALLOW_HALF_CLOSURE)) {
        pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
        pipeline().fireUserEventTriggered(ChannelInputShutdownReadComplete.INSTANCE);
      } else if (handlersStuck) {
        beginClose(); // A close through the pipeline would wait for them.
      } else {
        windDown();
      }
    }

    @Override
    void conversionFailed(Throwable cause) {
      pipeline().fireExceptionCaught(cause);
      abort(cause);
    }
  }

  // Writing

  @Override
  protected void doWrite(Object message, ChannelPromise promise) {
    write(Outbox.NO_HEAD, 0, message, promise);
  }

  /** Queues the message, behind a copy of some bytes of {@code head}. */
  final void write(byte[] head, int length, Object message, ChannelPromise promise) {
    assert inLoop();
    Outbox outbox = null;
    long start = 0;
    long added;
    try {
      if (!backlog.isShut()) message = conduit.accept(message);
      if (backlog.isShut()) throw whyShut();
      if (!promise.setUncancellable()) {
        ReferenceCountUtil.release(message);
        return;
      }
      backlog.beforeWrite(channelLoop().turnTime());
      outbox = sender.outbox();
      start = outbox.written();
      added = outbox.add(head, length, message, promise);
    } catch (Throwable failure) {
      // The peer must never get part of a message followed by the next one.
      if (outbox != null && outbox.written() != start) abort(failure);
      refuse(message, promise, failure);
      return;
    }
    noteWriter(added);
    sender.makeRoom();
    backlog.checkUnwritable(sender.pendingBytes());
    backlog.enforceBudget();
  }

  /** Attributes a write to the channel whose input is being handled, if there is one. */
  final void noteWriter(long added) {
    BaseChannel reader = channelLoop().reader();
    if (reader == this) {
      backlog.replies += added;
      return;
    }
    FlowChannel source = reader instanceof FlowChannel other ? other : null;
    // A source on another loop recorded this write when it submitted it.
    if (source != null && source.inLoop()) source.backpressure().fed(backlog);
    if (backpressure != null) backpressure.writtenBy(source == null ? null : source.backlog);
  }

  @Override
  protected final void writeLater(
      ChannelHandlerContext ctx, Object message, ChannelPromise promise, boolean flush) {
    Throwable eviction = backlog.eviction();
    if (eviction != null) refuse(message, promise, eviction);
    else TransitWrite.depart(this, ctx, message, promise, flush, isHandlingInput());
  }

  /**
   * A handler such as TLS writes when it is flushed, so a flush is attributed to its source too.
   */
  @Override
  protected final void flushLater(ChannelHandlerContext ctx) {
    FlowChannel source = TransitWrite.sourceOf(this, ctx, isHandlingInput());
    later(() -> {
      if (!inLoop()) {
        flushLater(ctx);
        return;
      }
      BaseChannel outer = channelLoop().swapReader(source);
      ctx.flush();
      channelLoop().swapReader(outer);
    });
  }

  final void refuseAfterLoopEnded(Object message, ChannelPromise promise) {
    refuse(message, promise, loopEnded());
  }

  @Override
  protected void doFlush() {
    if (connected || isConnecting()) {
      sender.flush();
    } else {
      sender.fail(new NotYetConnectedException(), false);
      backlog.checkWritable(sender.pendingBytes());
    }
  }

  /** Sends everything written so far, although no handler has flushed it. */
  protected final void flushNow() {
    sender.flushNow();
  }

  @Override
  protected void completeFlushes() {
    sender.sendNow();
    sender.completeSent(); // Even inside a listener, where sendNow leaves that for later.
    if (sendFailed) sender.fail(whyShut(), true);
  }

  private @Nullable IOException sendFailure() {
    return sendFailed && quietFailure instanceof IOException failure ? failure : null;
  }

  @Override
  protected final Throwable whyShut() {
    IOException sendFailure = sendFailure();
    return sendFailure != null && isOpen() ? sendFailure : super.whyShut();
  }

  private final class ChannelSender extends Sender {
    @Override
    Backlog backlog() {
      return backlog;
    }

    @Override
    Conduit conduit() {
      return conduit;
    }

    @Override
    boolean inLoop() {
      return FlowChannel.this.inLoop();
    }

    @Override
    void writersNotified() {
      if (pausedReaders != null) pausedReaders.check();
      if (!backlog.isShut() || backlog.isEvicted() || !isEmpty()) return;
      allSent();
      if (!isOpen()) finish(null);
    }

    @Override
    void stalled() {
      boolean isFirstStall = !backlog.isStalled();
      backlog.stall();
      if (isFirstStall) {
        if (Observers.areListening())
          Observers.report(
              new Incident.PeerStalled(
                  channelLoop().name(), FlowChannel.this.toString(), backlog.heldBytes()));
        channelLoop().account().budget().reconsider();
      }
      endOutputIfStalled();
      closeIfStalled();
      noteStalled();
    }

    @Override
    void failed(IOException failure, boolean isDisconnect) {
      sendFailed(failure, isDisconnect);
    }
  }

  private void sendFailed(IOException failure, boolean isDisconnect) {
    if (isDisconnect) quietFailure = failure;
    backlog.shut();
    sender.drop();
    if (isOpen() && !settings().get(ChannelOption.AUTO_CLOSE)) {
      outputBroken(failure);
    } else if (isOpen() && isDisconnect && inbox.drain()) {
      // Fail the writes only after the remaining input is delivered. Otherwise a listener's close
      // would discard that input.
      sendFailed = true;
      closeWatch =
          new ProgressWatch(
              eventLoop(),
              settings().nanos(ChannelOption.STALL_MILLIS),
              inbox.batches(),
              inbox::batches,
              () -> abort(failure));
    } else {
      abort(failure);
    }
  }

  /** A send has failed on a channel that is to stay open. */
  void outputBroken(IOException failure) {
    var ended = new ChannelOutputShutdownException(this + " can send no more: " + failure, failure);
    if (quietFailure == failure) quietFailure = ended;
    failWrites(ended);
    pipeline().fireUserEventTriggered(ChannelOutputShutdownEvent.INSTANCE);
  }

  /** Takes no more writes, and sends those that it has, flushed or not. */
  final void sendTheRest() {
    backlog.shut();
    sender.flushNow();
    sender.writersNotified(); // Even inside a listener, where the flush leaves that for later.
  }

  /** The channel takes no more writes, and its queue is empty. */
  void allSent() {}

  void endOutputIfStalled() {}

  // Closing

  /** Closes because the loop is shutting down or the input has ended. */
  final void windDown() {
    ChannelHandlerContext holder = isOpen() ? behindQueuedWrites() : null;
    if (holder == null) beginClose();
    else holder.close();
  }

  @Override
  protected final void doClose() {
    if (lastWrites != null && connected && !backlog.isShut()) lastWrites.run();
    if (finished) return;
    IOException sendFailure = sendFailure();
    if (sendFailure != null || !connected || isAbortive() || !rejoinIfDeregistered()) {
      finish(sendFailure);
      return;
    }
    inbox.discard();
    sendTheRest();
    if (finished) return;
    long given = settings().closeTimeoutNanos();
    long limit = given >= 0 ? given : BACKGROUND_NANOS;
    closeWatch =
        new ProgressWatch(
            eventLoop(),
            limit,
            backlog.sent(),
            sender::probe,
            () ->
                giveUp(
                    "its peer read nothing for "
                        + NANOSECONDS.toMillis(limit)
                        + " ms. Raise ChannelOption.CLOSE_TIMEOUT_MILLIS to wait longer."));
    closeIfStalled();
  }

  private boolean isAbortive() {
    return settings().closesAbortively;
  }

  /** A channel that has left its loop needs it back, to send what it has queued. */
  private boolean rejoinIfDeregistered() {
    try {
      if (slot < 0) doRegister();
      return true;
    } catch (IOException | RejectedExecutionException unavailable) {
      return false;
    }
  }

  private void closeIfStalled() {
    if (phase() != Phase.CLOSING || !goesOnInBackground()) return;
    if (closeCancels()) {
      quietFailure = closedException();
      finish(quietFailure);
    } else {
      closed();
      noteStalled();
    }
  }

  private void noteStalled() {
    everStalled = true;
    if (!finished) channelLoop().account().budget().stalled.note(backlog);
  }

  /**
   * Whether a close or shutdown succeeds now and sends the rest in the background. It does once the
   * peer has stalled, unless the program set a close timeout.
   */
  final boolean goesOnInBackground() {
    return backlog.isStalled()
        && !finished
        && !backlog.isEvicted()
        && settings().closeTimeoutNanos() < 0;
  }

  final void giveUp(String why) {
    if (!finished) abort(reportLoss(why));
  }

  /** Logs it whether or not anyone listens to the writes. Any thread may call it. */
  final Throwable reportLoss(String why) {
    var cause = new ClosedException(this, "was closed with writes unsent, because " + why);
    if (backlog.outputBytes() > 0) LOG.warn(requireNonNull(cause.getMessage()), null);
    if (!sendFailed) quietFailure = cause;
    return cause;
  }

  /** Closes without waiting for anything. */
  protected final void abort(Throwable cause) {
    if (isOpen()) beginAbort();
    finish(cause);
  }

  /** Closes the conduit, and fails whatever is still waiting. A null cause is a plain close. */
  private void finish(@Nullable Throwable cause) {
    if (closeConduit(cause, connected && isAbortive())) released();
  }

  /** Returns whether the conduit has just closed, with nothing more to report. */
  private boolean closeConduit(@Nullable Throwable cause, boolean reset) {
    if (finished) return false;
    finished = true;
    backlog.shut();
    inbox.attached(false);
    inbox.discard();
    sender.drop();
    boolean closedNow = conduit.close(reset);
    if (closeWatch != null) closeWatch.stop();
    if (backpressure != null) backpressure.close();
    if (everStalled) channelLoop().account().budget().stalled.forget(backlog);
    if (isConnecting() || !sender.isEmpty() || isEndingOutput() || pausedReaders != null) {
      Throwable reason = cause == null || backlog.isEvicted() ? whyShut() : cause;
      cancelConnect(reason);
      failWrites(reason);
    }
    return closedNow;
  }

  boolean isEndingOutput() {
    return false;
  }

  void failWrites(Throwable cause) {
    sender.fail(cause, connected);
    if (pausedReaders != null) pausedReaders.resumeAll();
  }

  @Override
  protected final void doAbandon() {
    closeConduit(null, false);
  }

  @Override
  protected final void tearDown() {
    ChannelLoop loop = channelLoop();
    loop.departing(this);
    super.tearDown();
    loop.departing(null);
  }

  @Override
  protected boolean needsNoWarning(Throwable cause) {
    return super.needsNoWarning(cause)
        || cause == quietFailure
        || cause == backlog.eviction()
        || (cause instanceof ClosedChannelException
            && (quietFailure != null || inbox.isShutDown()));
  }

  // The budget

  @Override
  final void backlogShrank() {
    if (pausedReaders == null && (backlog.isWritable() || backlog.isShut())) return;
    if (inLoop()) sender.defer();
    else later(this::backlogShrank);
  }

  /** A task even on the same loop, so that it comes behind the reader's writes. */
  @Override
  final void addWaiter(Backlog.Waiter waiter) {
    onLoopOrAfterIt(() -> keepWaiting(waiter));
  }

  @Override
  final BacklogFlow newFlow() {
    return new ChannelFlow(this);
  }

  private void keepWaiting(Backlog.Waiter waiter) {
    if (finished || !inLoop()) {
      waiter.resume();
      return;
    }
    PausedReaders paused = pausedReaders;
    if (paused == null) pausedReaders = paused = new PausedReaders(backlog);
    paused.add(waiter);
    // Unflushed writes would never drain, and the handler that would flush them has stopped.
    sender.flushNow();
  }

  @Override
  final void evict(String reason) {
    if (!backlog.markEvicted(new ChannelEvictedException(this + " was evicted: " + reason + '.')))
      return;
    var incident =
        new Incident.Evicted(
            channelLoop().name(),
            toString(),
            backlog.isStalled()
                ? Incident.Evicted.Cause.STALLED_PEER
                : Incident.Evicted.Cause.SLOW_PEER,
            backlog.heldBytes());
    if (!inLoop()) {
      endEviction(incident);
      return;
    }
    // Free the memory now, since the caller may be a handler that never stops writing. The events
    // wait for the end of the batch, since that handler may be half-way through a message.
    freeMemory();
    channelLoop().deferFlush(() -> endEviction(incident));
  }

  private void freeMemory() {
    sender.drop();
    flow.dropOffloaded();
  }

  private void endEviction(Incident.Evicted incident) {
    if (!inLoop()) {
      later(() -> endEviction(incident)); // A loop that takes no more tasks is about to close it.
      return;
    }
    freeMemory();
    channelLoop().meter().evicted();
    Observers.report(incident);
    Throwable cause = whyShut();
    EVICTIONS.warn(requireNonNull(cause.getMessage()), null);
    if (!isClosed()) pipeline().fireExceptionCaught(cause);
    if (isOpen()) beginAbort();
    if (closeConduit(cause, false) && !isClosed()) closedAtOnce();
    leaveIfDone();
    channelLoop().account().budget().reconsider();
  }

  /** Null if there are none. */
  protected final @Nullable Outbox queuedWrites() {
    return sender.isEmpty() ? null : sender.outbox();
  }
}
