package io.eddy.internal.flow;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.internal.flow.Backlog.Place;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Passes on the input that the pipeline wants, up to a limit for each batch. It keeps the rest,
 * with the end of input behind it, and stops the conduit reading meanwhile.
 */
abstract class Inbox {
  /** How long the end of input is held back for a reply, while handlers make no progress. */
  private static final long END_WAIT_NANOS = SECONDS.toNanos(2);

  private enum Mode {
    /** As the program asks. */
    NORMAL,
    /** The connection has broken: what has arrived goes to the handlers, asked for or not. */
    DRAINING,
    DISCARDING
  }

  /** What only a channel that falls behind needs. */
  private static final class Waiting {
    final ArrayDeque<Object> messages = new ArrayDeque<>(2);
    final HeldInput charge;
    @Nullable IOException failure;
    @Nullable ProgressWatch endWatch;
    long bytes;
    long handled;
    boolean endOverdue;

    Waiting(HeldInput charge) {
      this.charge = charge;
    }

    void add(Object message, Conduit conduit) {
      messages.add(message);
      bytes += sizeOf(message, conduit);
    }

    /** A conduit that converts may take several messages, or part of one. */
    Object next(Conduit conduit) {
      if (!conduit.convertsInput()) bytes -= sizeOf(messages.element(), conduit);
      return conduit.nextInput(messages);
    }

    void updateCharge(Conduit conduit) {
      if (conduit.convertsInput() || messages.isEmpty()) {
        bytes = 0;
        for (Object message : messages) bytes += sizeOf(message, conduit);
      }
      charge.set(bytes);
    }

    private static long sizeOf(Object message, Conduit conduit) {
      return Backlog.OVERHEAD + conduit.inputBytes(message);
    }
  }

  private @Nullable Waiting waiting;
  private Mode mode = Mode.NORMAL;
  private int deliveredInBatch;

  /** The size of the input that the next decoded message may have come from. */
  private int recentInput;

  /** The messages that handlers on other executors have yet to finish with. */
  private int withHandlers;

  private short batches;
  private byte pauses;
  private byte endDelays;
  private boolean slowed;

  /** The conduit is on a loop. */
  private boolean attached;

  /** With auto-read on, the first read() starts the flow. With it off, each asks for a message. */
  private boolean flowing;

  private boolean requested;
  private boolean peerEnded;
  private volatile boolean shutDown;
  private boolean endDelivered;
  private boolean resumeQueued;

  // Methods and not fields, since every idle channel has an inbox.
  abstract QueuedChannel channel();

  abstract Conduit conduit();

  abstract void afterHandlers();

  /** With {@code handlersStuck}, one on another executor is still busy with earlier input. */
  abstract void deliverEnd(@Nullable IOException failure, boolean handlersStuck);

  abstract void conversionFailed(Throwable cause);

  private ChannelLoop loop() {
    return requireNonNull(channel().backlog.loop);
  }

  private Waiting waiting() {
    if (waiting == null) waiting = new Waiting(channel().flow.heldInput());
    return waiting;
  }

  // Demand

  void attached(boolean now) {
    attached = now;
    if (!now) stopWatching();
    update();
  }

  void request() {
    flowing = true;
    requested = !channel().options().isAutoRead();
    update();
  }

  void cancelRequest() {
    requested = false;
    update();
  }

  /** Whether reading has been asked for, and has brought nothing yet. */
  boolean awaitsFirstMessage() {
    return flowing && batches == 0 && deliveredInBatch == 0;
  }

  /** Adds a handler's pause with 1, or removes it with -1. */
  void pause(int change) {
    pauses += (byte) change;
    update();
  }

  void delayEnd(int change) {
    endDelays += (byte) change;
    update();
  }

  /** Pauses reading to save memory, or resumes it. */
  void slow(boolean now) {
    slowed = now;
    update();
  }

  boolean isPaused() {
    return slowed || pauses > 0;
  }

  boolean isSlowed() {
    return slowed;
  }

  private boolean isAsked() {
    return channel().options().isAutoRead() ? flowing : requested;
  }

  private boolean isWanted() {
    return ((isAsked() && !isPaused()) || mode == Mode.DRAINING)
        && attached
        && channel().isActive();
  }

  boolean isHolding() {
    return waiting != null && !waiting.messages.isEmpty();
  }

  private boolean mayDeliver() {
    return isWanted() && !isBatchFull();
  }

  boolean isBatchFull() {
    // Each requested read is a batch, so that a decoder can tell whether that read yielded nothing.
    int most = channel().options().isAutoRead() ? channel().settings().maxMessagesPerRead() : 1;
    return deliveredInBatch >= most;
  }

  /** Tells the conduit how much to read, and schedules the delivery of input that is due. */
  void update() {
    if (!attached) return;
    boolean wanted = isWanted();
    conduit().reading(demand(wanted));
    if (resumeQueued) return;
    if (isHolding() ? wanted : (peerEnded || shutDown) && isEndDue())
      resumeQueued = channel().later(this::resume);
  }

  private ReadDemand demand(boolean wanted) {
    if (peerEnded) return ReadDemand.NONE;
    if (mode == Mode.DISCARDING) return ReadDemand.ALL;
    if (!wanted || isHolding()) return channel().isActive() ? ReadDemand.HANG_UP : ReadDemand.NONE;
    return channel().options().isAutoRead() ? ReadDemand.ALL : ReadDemand.ONE;
  }

  // Delivery

  void received(Object message, boolean more) {
    assert channel().inLoop();
    if (mode == Mode.DISCARDING) {
      conduit().discard(message);
    } else if (!isHolding() && mayDeliver() && !conduit().convertsInput()) {
      deliver(message, more);
    } else {
      waiting().add(message, conduit());
      deliverWaiting();
    }
    update();
  }

  private void deliverWaiting() {
    if (waiting == null) return;
    waiting.charge.set(0);
    try {
      while (isHolding() && mayDeliver()) deliver(waiting.next(conduit()), isHolding());
    } catch (Throwable failure) {
      conversionFailed(failure);
    }
    waiting.updateCharge(conduit());
  }

  /** Delivers what waits for a later batch or behind a pause, unless the program stops reading. */
  void deliverIfAutoRead() {
    if (!isHolding() || !channel().options().isAutoRead() || !drain()) return;
    while (isHolding() && isWanted() && channel().options().isAutoRead()) {
      readComplete();
      deliverWaiting();
    }
    if (mode == Mode.DRAINING) mode = Mode.NORMAL;
  }

  private void deliver(Object message, boolean more) {
    ChannelLoop loop = loop();
    loop.meter().eventBegins();
    deliveredInBatch++;
    requested = false;
    long unfinished = Math.min(recentInput, channel().backlog.in(Place.INPUT));
    recentInput = (int) Math.min(Integer.MAX_VALUE, unfinished + Charge.lengthOf(message));
    BaseChannel outer = loop.swapReader(channel());
    if (more) loop.beginBatch();
    try {
      channel().pipeline().fireChannelRead(message);
    } finally {
      if (more) loop.endBatch();
      loop.swapReader(outer);
    }
    afterHandlers();
  }

  void readComplete() {
    if (deliveredInBatch > 0) endBatch();
  }

  private void endBatch() {
    ChannelLoop loop = loop();
    loop.meter().eventBegins();
    deliveredInBatch = 0;
    batches++;
    BaseChannel outer = loop.swapReader(channel());
    channel().pipeline().fireChannelReadComplete();
    channel().readIfAuto();
    loop.swapReader(outer);
    loop.flushDeferred();
    afterHandlers();
  }

  private void resume() {
    resumeQueued = false;
    if (!channel().inLoop()) { // The channel has moved to another loop.
      channel().later(this::resume);
      return;
    }
    deliverWaiting();
    finishBatch();
  }

  private void finishBatch() {
    if (deliveredInBatch > 0 || (isEndDue() && (isAsked() || peerEnded))) endBatch();
    if (isEndDue()) {
      endDelivered = shutDown = true;
      stopWatching();
      loop().meter().eventBegins();
      deliverEnd(waiting == null ? null : waiting.failure, withHandlers > 0);
    }
    update();
  }

  // Handlers on other executors

  int swapRecentInput(long bytes) {
    int before = recentInput;
    recentInput = (int) Math.min(bytes, Integer.MAX_VALUE);
    return before;
  }

  boolean isWithExecutors() {
    return withHandlers > 0;
  }

  void passedToExecutor() {
    withHandlers++;
  }

  void handled(int count) {
    withHandlers -= count;
    if (waiting != null) waiting.handled += count;
    update();
  }

  // The end

  /** The peer has ended its output, or reading has failed. */
  void ended(@Nullable IOException failure) {
    if (failure != null && !peerEnded && !shutDown) {
      waiting().failure = failure;
      mode = mode == Mode.NORMAL ? Mode.DRAINING : mode;
    }
    peerEnded = true;
    deliverWaiting();
    finishBatch();
  }

  /** Ends the input from our side, in an event of its own. */
  void shutDown() {
    shutDown = true;
    discard();
  }

  /** Returns false if no more input can reach the handlers. */
  boolean drain() {
    if (mode == Mode.DISCARDING || endDelivered) return false;
    mode = Mode.DRAINING;
    update();
    return true;
  }

  /** Drops what has arrived, and whatever else comes. */
  void discard() {
    mode = Mode.DISCARDING;
    if (waiting != null) {
      while (!waiting.messages.isEmpty()) conduit().discard(waiting.messages.remove());
      waiting.updateCharge(conduit());
    }
    update();
  }

  boolean isShutDown() {
    return shutDown;
  }

  /** A counter that changes for as long as input is being delivered. */
  long batches() {
    return batches;
  }

  /**
   * Whether to deliver the end of input now. It usually closes the channel, so it is held back for
   * replies that may be on their way. This starts the timer that limits that wait.
   */
  private boolean isEndDue() {
    if (!(peerEnded || shutDown) || endDelivered || isHolding()) return false;
    if (!attached || !channel().isActive()) return false;
    if (mode == Mode.DRAINING) return true;
    if (endDelays > 0 || !(peerEnded || isAsked())) return false;
    if (!areHandlersBusy() && (isAsked() || conduit().hangUpsAreExpected())) return true;
    Waiting state = waiting();
    if (state.endWatch == null && !state.endOverdue)
      state.endWatch =
          new ProgressWatch(
              loop().executor(),
              END_WAIT_NANOS,
              replyProgress(),
              this::replyProgress,
              this::endIsOverdue);
    return state.endOverdue;
  }

  /** A handler that pauses reading has input that it has yet to deal with. */
  private boolean areHandlersBusy() {
    return withHandlers > 0 || pauses > 0;
  }

  private long replyProgress() {
    return waiting().handled + channel().backlog.sent();
  }

  private void endIsOverdue() {
    // Keep waiting while replies are queued for a slow peer, since the handler may have more to
    // add.
    if (!channel().backlog.isWritable() && !channel().backlog.isShut() && areHandlersBusy()) return;
    waiting().endOverdue = true;
    stopWatching();
    update();
  }

  private void stopWatching() {
    if (waiting == null || waiting.endWatch == null) return;
    waiting.endWatch.stop();
    waiting.endWatch = null;
  }
}
