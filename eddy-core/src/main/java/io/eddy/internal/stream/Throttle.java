package io.eddy.internal.stream;

import io.eddy.channel.ChannelOption;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.pipeline.Settings;
import io.eddy.monitor.Incident;
import io.eddy.util.internal.Essential;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stops a channel reading while the writes that its reads cause pile up, in its own queue or in the
 * one channel that it relays to. That channel's throttle keeps the list of who waits for it.
 */
final class Throttle {
  /** A run of reads that all wrote to the same one other channel. */
  static final class Relay {
    final StreamChannel sink;

    /** The source's loop owns this. */
    long bytes;

    /** What encoders added once the messages had crossed. Only the sink's loop writes it. */
    private volatile long encoded;

    Relay(StreamChannel sink) {
      this.sink = sink;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate")
    void grewInEncoding(long growth) {
      if (growth > 0) encoded += growth;
    }
  }

  private final StreamChannel channel;

  private boolean pausedByOwnQueue;
  private boolean pausedByHandler;
  private @Nullable StreamChannel pausedBySink;

  /** The peer may be writing before it reads, so the limit is higher until the queue drains. */
  private boolean readingAhead;

  private @Nullable Relay relay;
  private boolean relayedInThisRead;
  private boolean broadcastInThisRead;

  /** The sources that this channel keeps paused. */
  private @Nullable List<Throttle> waiters;

  Throttle(StreamChannel channel) {
    this.channel = channel;
  }

  /** Puts a write made on the sink's loop down to the reader. Returns whether that is the sink. */
  static boolean noteWrite(StreamChannel sink, long weight) {
    Reactor loop = sink.reactor();
    boolean isReply = loop.reader() == sink.inbox;
    if (isReply) sink.backlog.replyQueued(weight);
    else noteWriteFrom(loop, sink, weight);
    return isReply;
  }

  /** The same for a write that leaves this loop for another. */
  static @Nullable Relay noteWriteFrom(Reactor origin, StreamChannel sink, long weight) {
    return origin.reader() instanceof Inbox source ? source.throttle().relayed(sink, weight) : null;
  }

  private @Nullable Relay relayed(StreamChannel sink, long weight) {
    if (relay == null || relay.sink != sink) {
      broadcastInThisRead |= relayedInThisRead;
      relay = broadcastInThisRead ? null : new Relay(sink);
    }
    relayedInThisRead = true;
    if (relay != null) relay.bytes += weight;
    return relay;
  }

  void afterRead() {
    int limit = channel.settings().readPauseBytes;
    if (channel.backlog.replyBytes() > limit && !pausedByOwnQueue) checkOwnQueue();
    Relay current = relayedInThisRead ? relay : null;
    relayedInThisRead = broadcastInThisRead = false;
    if (current != null
        && pausedBySink == null
        && current.bytes + current.encoded > limit
        && current.sink.backlog.heldBytes() > limit) {
      channel.inbox.reportPause(Incident.ReadPaused.Pile.RELAYED_WRITES);
      pausedBySink = current.sink;
      update();
      waitFor(current.sink);
    }
  }

  private void checkOwnQueue() {
    if (readingAhead && mayReadAhead()) return;
    // Unflushed replies would never drain, and the handler that would flush them is about to stop.
    if (!channel.outbox.isBlocked()) channel.outbox.flushNow();
    else channel.outbox.flush();
    pausedByOwnQueue = channel.backlog.replyBytes() > channel.settings().readPauseBytes;
    if (pausedByOwnQueue) channel.inbox.reportPause(Incident.ReadPaused.Pile.OWN_WRITES);
    update();
  }

  private boolean mayReadAhead() {
    Settings settings = channel.settings();
    return channel.backlog.replyBytes()
            <= (long) settings.readPauseBytes + settings.get(ChannelOption.READ_AHEAD_BYTES)
        && !channel.backlog.budget().isPastHalf();
  }

  /** Called now and then for as long as the channel's queue is stalled. */
  void queueStalled() {
    if (!pausedByOwnQueue || !mayReadAhead()) return;
    readingAhead = true;
    pausedByOwnQueue = false;
    update();
  }

  /**
   * Resumes whoever this channel's queue has kept paused, once it has drained to half the limit.
   */
  void queueShrank() {
    if (!pausedByOwnQueue && !readingAhead && waiters == null) return;
    int low = channel.settings().readPauseBytes / 2;
    if (channel.backlog.replyBytes() <= low) {
      pausedByOwnQueue = readingAhead = false;
      update();
    }
    if (waiters != null && (channel.backlog.heldBytes() <= low || channel.backlog.isShut())) {
      List<Throttle> resumed = waiters;
      waiters = null;
      resumed.forEach(Throttle::sinkDrained);
    }
  }

  /** A task even on the same loop, so that it comes behind this channel's writes. */
  private void waitFor(StreamChannel sink) {
    Essential add =
        () -> {
          if (sink.onLoop()) sink.throttle().addWaiter(this);
          else waitFor(sink);
        };
    if (!sink.runLater(add)) sinkDrained();
  }

  private void addWaiter(Throttle source) {
    if (waiters == null) waiters = new ArrayList<>(1);
    waiters.add(source);
    channel.outbox.flushNow();
  }

  private void sinkDrained() {
    if (channel.onLoop()) {
      pausedBySink = null;
      update();
    } else {
      channel.runLater(this::sinkDrained);
    }
  }

  /** The channel has closed. */
  void close() {
    relay = null;
    queueShrank();
  }

  boolean isPausedWithProgress() {
    StreamChannel cause = pausedByOwnQueue ? channel : pausedBySink;
    return cause != null && !cause.backlog.isStalled();
  }

  boolean hasWaiters() {
    return waiters != null;
  }

  /** Whether this channel's queue is why some channel is not reading. */
  boolean keepsReaderPaused() {
    return pausedByOwnQueue
        || (waiters != null && waiters.stream().anyMatch(source -> source.channel.isActive()));
  }

  void pauseForHandler(boolean paused) {
    pausedByHandler = paused;
    update();
  }

  private void update() {
    channel.inbox.pause(pausedByOwnQueue || pausedByHandler || pausedBySink != null);
  }
}
