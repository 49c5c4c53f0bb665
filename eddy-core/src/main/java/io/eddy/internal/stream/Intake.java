package io.eddy.internal.stream;

import io.eddy.channel.ChannelOption;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.Resident;
import io.eddy.internal.monitor.Observers;
import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.monitor.Incident;
import io.eddy.util.internal.ClosedException;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A channel's face to its driver and its loop. It passes on the messages that the pipeline wants,
 * up to a budget for each turn. It holds the rest, with the end of input behind them, and keeps the
 * socket from reading meanwhile.
 */
abstract class Intake implements Listener, Resident {
  private final SocketBase channel;
  private @Nullable ArrayDeque<Object> held;
  private @Nullable IOException failure;
  private int deliveredInBatch;

  /**
   * Input that handlers have been given, and that no offloaded message has been charged with yet.
   */
  private long unchargedInput;

  /** The weight of the messages that wait for handlers on other executors. */
  private long offloaded;

  private boolean pausedByHandlers;

  /**
   * With auto-read on, the first read() starts the flow. With it off, each asks for one message.
   */
  private boolean flowing;

  private boolean requested;
  private boolean paused;
  private boolean ended;
  private boolean endDelivered;
  private boolean discarding;
  private boolean resumeQueued;

  Intake(SocketBase channel) {
    this.channel = channel;
  }

  abstract void deliver(Object message);

  abstract void drop(Object message);

  abstract void deliverEnd(@Nullable IOException failure);

  /** Removes the next message from what is held. */
  Object takeHeld(ArrayDeque<Object> messages) {
    return messages.remove();
  }

  /** Whether a message from the driver can be delivered as it is. */
  boolean isDeliverable() {
    return true;
  }

  /** Runs after handlers have seen input. */
  void afterHandlers() {}

  final void request() {
    flowing = true;
    requested = !channel.options().isAutoRead();
    update();
  }

  final void cancelRequest() {
    requested = false;
    update();
  }

  final void pause(boolean paused) {
    this.paused = paused;
    update();
  }

  final void reportPause(Incident.ReadPaused.Pile cause) {
    if (!isPaused() && Observers.areListening())
      Observers.report(
          new Incident.ReadPaused(channel.reactor().name(), channel.toString(), cause));
  }

  final void noteInput(int bytes) {
    unchargedInput += bytes;
    channel.reactor().meter().read(bytes);
  }

  /** A decoded message has no known size, so it is charged with the input that came before it. */
  final long beginHandling(int overhead) {
    long weight = unchargedInput + overhead;
    unchargedInput = 0;
    offloaded += weight;
    if (offloaded > channel.settings().get(ChannelOption.HANDLER_BACKLOG_BYTES)) {
      reportPause(Incident.ReadPaused.Pile.HANDLER_BACKLOG);
      pausedByHandlers = true;
    }
    return weight;
  }

  final long swapUnchargedInput(long bytes) {
    long before = unchargedInput;
    unchargedInput = bytes;
    return before;
  }

  final void endHandling(long weight) {
    offloaded -= weight;
    if (pausedByHandlers
        && offloaded <= channel.settings().get(ChannelOption.HANDLER_BACKLOG_BYTES) / 2)
      pausedByHandlers = false;
    update();
  }

  final boolean isPausedByHandlers() {
    return pausedByHandlers;
  }

  /**
   * A plain end waits for offloaded handlers, or it would close the channel before their replies.
   */
  private boolean isEndDue() {
    return ended && !endDelivered && (offloaded == 0 || failure != null);
  }

  /** Drops what is held, and whatever else comes. */
  final void discard() {
    discarding = true;
    while (held != null && !held.isEmpty()) drop(held.remove());
  }

  /** Whether nothing more can come from the socket. */
  boolean hasEnded() {
    return ended;
  }

  /** Ends the input from our side, in an event of its own. */
  final void endLater() {
    ended = true;
    update();
  }

  /** Goes on after a failure that was not final. */
  final void restart() {
    ended = endDelivered = false;
    failure = null;
    update();
  }

  private boolean isWanted() {
    return (channel.options().isAutoRead() ? flowing : requested)
        && !paused
        && !pausedByHandlers
        && channel.link != null
        && channel.isActive();
  }

  private boolean isHolding() {
    return held != null && !held.isEmpty();
  }

  private boolean mayDeliver() {
    // Each requested read is a batch, so that a decoder can tell whether that read yielded nothing.
    int most = channel.options().isAutoRead() ? channel.settings().maxMessagesPerRead : 1;
    return isWanted() && deliveredInBatch < most;
  }

  /** Brings the socket's reading into line with demand. */
  final void update() {
    Link link = channel.link;
    if (link == null) return;
    boolean wanted = isWanted();
    boolean reads = !hasEnded() && (discarding || (wanted && !isHolding()));
    boolean all = discarding || channel.options().isAutoRead();
    link.reading(!reads ? ReadDemand.NONE : all ? ReadDemand.ALL : ReadDemand.ONE);
    if (wanted && (isHolding() || isEndDue()) && !resumeQueued) {
      resumeQueued = channel.runLater(this::resume);
    }
  }

  @Override
  public void received(Object message, boolean more) {
    if (discarding) {
      drop(message);
    } else if (!isHolding() && mayDeliver() && isDeliverable()) {
      deliverOne(message, more);
    } else {
      if (held == null) held = new ArrayDeque<>();
      held.add(message);
      deliverHeld();
    }
    update();
  }

  private void deliverHeld() {
    try {
      while (held != null && !held.isEmpty() && mayDeliver())
        deliverOne(takeHeld(held), isHolding());
    } catch (Throwable fromAllocator) {
      channel.pipeline().fireExceptionCaught(fromAllocator);
      channel.abort(fromAllocator);
    }
  }

  private void deliverOne(Object message, boolean more) {
    Reactor loop = channel.reactor();
    loop.meter().eventBegins();
    deliveredInBatch++;
    requested = false;
    loop.reader(this);
    if (more) loop.beginBatch();
    try {
      deliver(message);
    } finally {
      if (more) loop.endBatch();
      loop.reader(null);
    }
    afterHandlers();
  }

  @Override
  public final void readComplete() {
    if (deliveredInBatch > 0) endBatch();
  }

  private void endBatch() {
    Reactor loop = channel.reactor();
    loop.meter().eventBegins();
    deliveredInBatch = 0;
    loop.reader(this);
    channel.readComplete();
    loop.reader(null);
    loop.flushDeferred();
    afterHandlers();
  }

  @Override
  public void inputEnded(@Nullable IOException cause) {
    if (!ended) failure = cause;
    ended = true;
    finishBatch();
  }

  private void resume() {
    resumeQueued = false;
    if (!channel.onLoop()) { // The channel has moved to another loop.
      channel.runLater(this::resume);
      return;
    }
    deliverHeld();
    finishBatch();
  }

  private void finishBatch() {
    boolean atEnd = isEndDue() && !isHolding() && isWanted();
    if (atEnd || deliveredInBatch > 0) endBatch();
    if (atEnd && isEndDue() && channel.isOpen()) {
      endDelivered = true;
      channel.reactor().meter().eventBegins();
      deliverEnd(failure);
    }
    update();
  }

  @Override
  public final void released() {
    channel.released();
  }

  @Override
  public final BaseChannel channel() {
    return channel;
  }

  @Override
  public final boolean isPaused() {
    return paused || pausedByHandlers;
  }

  @Override
  public final void windDown() {
    channel.windDown();
  }

  @Override
  public final void abort() {
    channel.abort(
        new ClosedException(
            channel,
            "was closed with writes unsent, because its group's shutdown timed out. Allow shutdownGracefully() longer."));
  }
}
