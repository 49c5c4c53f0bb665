package io.eddy.internal.flow;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelOption;
import io.eddy.channel.ServerChannel;
import io.eddy.internal.flow.Backlog.Place;
import io.eddy.internal.monitor.Observers;
import io.eddy.internal.pipeline.Settings;
import io.eddy.monitor.Incident.ReadPaused;
import org.jspecify.annotations.Nullable;

/**
 * Pauses a channel's reading because of its own backlog, or that of its sink: the one channel to
 * which its input is relayed. That happens when the backlog is over its share of the budget, or
 * over a limit that the program set.
 */
final class Backpressure {
  private static final long NEVER = Long.MIN_VALUE;

  private final QueuedChannel channel;
  private final Inbox inbox;

  private @Nullable Backlog sink;
  private boolean fedInThisRead;
  private long fedAt = NEVER;

  /** Its input caused writes to several channels in the last turn in which it caused any. */
  private boolean fannedOut;

  /** When a channel other than its sink last depended on it. A pause would delay that one too. */
  private long sharedAt = NEVER;

  /** When a thread or a timer last ended a pause, by writing to it. */
  private volatile long interruptedAt = NEVER;

  private @Nullable Pause pause;
  private boolean pausedByHandlers;

  Backpressure(QueuedChannel channel, Inbox inbox) {
    this.channel = channel;
    this.inbox = inbox;
  }

  /** A cheap check that lets most channels skip the full one. */
  static boolean mayBeNeeded(Backlog backlog) {
    Settings settings = backlog.settings();
    return settings.readPauseBytes != Settings.NO_LIMIT
        || settings.handlerBacklogBytes != Settings.NO_LIMIT
        || backlog.isUnderPressure();
  }

  /** Whether a channel holds too many replies to its own input, or too much unhandled input. */
  static boolean isBehind(Backlog own, boolean isPaused) {
    long replies = own.isShut() ? 0 : Math.min(own.replies, own.outputBytes());
    Settings settings = own.settings();
    long limit = isPaused ? settings.readPauseBytes / 2 : settings.readPauseBytes;
    // A peer that does not read may be writing all of its requests first.
    if (own.isStalled())
      limit = settings.readPauseBytes + settings.get(ChannelOption.READ_AHEAD_BYTES);
    if (replies > limit) return true;
    // A pause can hide heartbeats or deadlock a client, so skip it while evicting dead peers would
    // free the memory instead.
    return own.isOverShare(replies + own.in(Place.EXECUTOR), isPaused)
        && !own.isOutweighedByDeadPeers();
  }

  private boolean isAheadOf(Backlog fed, boolean isPaused) {
    long held = fed.isShut() ? 0 : fed.outputBytes();
    Settings settings = channel.settings();
    long limit = isPaused ? settings.readPauseBytes / 2 : settings.readPauseBytes;
    if (interruptedAt >= fed.growingSince) {
      if (settings.readPauseBytes == Settings.NO_LIMIT) return false;
      // The write that ended the pause may have been only a heartbeat, so a limit that the program
      // set still applies, with more room.
      limit = settings.readPauseBytes + settings.get(ChannelOption.READ_AHEAD_BYTES);
    }
    return held > limit || fed.isOverShare(held, isPaused);
  }

  private long now() {
    return requireNonNull(channel.backlog.loop).turnTime();
  }

  /** This channel's input has caused a write to another. */
  void fed(Backlog other) {
    // A listener's "input" is new channels, and what they write is not relayed data.
    if (channel instanceof ServerChannel) return;
    long now = now();
    if (now != fedAt) fannedOut = false;
    if (other != sink) {
      fannedOut |= now == fedAt;
      sharedAt = Math.max(sharedAt, fedAt);
      sink = other;
    }
    fedAt = now;
    fedInThisRead = true;
  }

  /** Something else has written to this channel, and may be waiting for its answer. */
  void writtenBy(@Nullable Backlog writer) {
    if (writer == sink) return;
    boolean pausedForSink = pause != null && pause.cause != channel.backlog;
    if (writer != null) sharedAt = now();
    else if (pausedForSink) interruptedAt = now();
    if (pausedForSink) resume();
  }

  /** Runs after handlers have seen input, on the loop or elsewhere. */
  void check() {
    Backlog fed = fedInThisRead && !fannedOut ? sink : null;
    fedInThisRead = false;
    Backlog own = channel.backlog;
    if (!inbox.isPaused() && !mayBeNeeded(own) && (fed == null || !fed.isUnderPressure())) return;

    long handlerLimit = channel.settings().handlerBacklogBytes;
    boolean handlersBehind =
        own.in(Place.EXECUTOR) > (pausedByHandlers ? handlerLimit / 2 : handlerLimit);
    if (handlersBehind) report(ReadPaused.Pile.HANDLER_BACKLOG);
    pausedByHandlers = handlersBehind;
    if (pause == null && isBehind(own, false)) {
      boolean unhandled = own.in(Place.EXECUTOR) > own.outputBytes();
      pauseFor(own, unhandled ? ReadPaused.Pile.HANDLER_BACKLOG : ReadPaused.Pile.OWN_WRITES);
    } else if (pause == null
        && fed != null
        && sharedAt < fed.growingSince
        && isAheadOf(fed, false)) {
      pauseFor(fed, ReadPaused.Pile.RELAYED_WRITES);
    }
    inbox.slow(pause != null || pausedByHandlers);
  }

  private void pauseFor(Backlog cause, ReadPaused.Pile pile) {
    report(pile);
    pause = new Pause(cause);
    cause.addWaiter(pause);
  }

  private void report(ReadPaused.Pile pile) {
    if (!inbox.isPaused() && Observers.areListening())
      Observers.report(
          new ReadPaused(requireNonNull(channel.backlog.loop).name(), channel.toString(), pile));
  }

  private void resume() {
    if (pause != null) pause.over = true;
    pause = null;
    inbox.slow(pausedByHandlers);
  }

  void close() {
    sink = null;
    resume();
  }

  /** Checked by the loop of the channel whose backlog caused the pause. */
  private final class Pause implements Backlog.Waiter {
    final Backlog cause;
    volatile boolean over;

    Pause(Backlog cause) {
      this.cause = cause;
    }

    @Override
    public boolean mustWait() {
      return !over && (cause == channel.backlog ? isBehind(cause, true) : isAheadOf(cause, true));
    }

    @Override
    public void resume() {
      if (!channel.inLoop()) channel.later(this::resume);
      else if (pause == this) Backpressure.this.resume();
    }
  }
}
