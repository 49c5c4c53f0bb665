package io.eddy.internal.stream;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.channel.ChannelOption;
import io.eddy.internal.pipeline.Settings;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.ClosedException;
import org.jspecify.annotations.Nullable;

/** Watches a queue while the kernel is full, and acts when it makes no progress for too long. */
final class StallWatch implements Runnable {
  private static final long MIN_INTERVAL_NANOS = MILLISECONDS.toNanos(5);

  private final StreamChannel channel;
  private @Nullable Future<?> timer;
  private long sentAtLastProgress;
  private long lastProgress;

  StallWatch(StreamChannel channel) {
    this.channel = channel;
  }

  void start() {
    if (timer != null) return;
    lastProgress = channel.reactor().turnTime();
    schedule();
  }

  /** Closing gets its whole timeout, however long the queue had already stood still. */
  void restart() {
    stop();
    start();
  }

  void stop() {
    if (timer != null) timer.cancel(false);
    timer = null;
  }

  void noteProgress() {
    long sent = channel.outbox.sentBytes();
    if (sent == sentAtLastProgress) return;
    sentAtLastProgress = sent;
    lastProgress = channel.reactor().turnTime();
    channel.backlog.stalled(false);
  }

  private void schedule() {
    long stall = channel.settings().nanos(ChannelOption.STALL_MILLIS);
    long interval = channel.backlog.isStalled() ? stall : stall / 4;
    if (!channel.isOpen()) interval = Math.min(interval, channel.closeTimeoutNanos() / 4);
    timer = channel.reactor().schedule(this, Math.max(MIN_INTERVAL_NANOS, interval), NANOSECONDS);
  }

  @Override
  public void run() {
    Future<?> current = timer;
    // Linux reports room only once much of the buffer is free, so only a send can show progress.
    if (channel.outbox.isBlocked()) channel.outbox.sendNow();
    if (timer != current) return;
    if (!channel.outbox.isBlocked()) {
      timer = null;
      return;
    }
    judge(channel.reactor().turnTime() - lastProgress);
    if (timer == current) schedule();
  }

  private void judge(long idleNanos) {
    Settings settings = channel.settings();
    if (!channel.isOpen() && idleNanos >= channel.closeTimeoutNanos()) {
      channel.abort(
          new ClosedException(
              channel,
              "was closed with writes unsent, because its peer read nothing for "
                  + NANOSECONDS.toMillis(idleNanos)
                  + " ms. Raise ChannelOption.CLOSE_TIMEOUT_MILLIS to wait longer."));
    } else if (idleNanos >= settings.nanos(ChannelOption.PAUSE_TIMEOUT_MILLIS)
        && channel.throttle().keepsReaderPaused()) {
      channel.backlog.evict(
          "its peer read nothing for "
              + NANOSECONDS.toMillis(idleNanos)
              + " ms while input waited for it. Raise ChannelOption.PAUSE_TIMEOUT_MILLIS to wait longer");
    } else if (idleNanos >= settings.nanos(ChannelOption.STALL_MILLIS)) {
      channel.backlog.stalled(true);
      channel.throttle().queueStalled();
    }
  }
}
