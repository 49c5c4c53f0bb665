package io.eddy.internal.flow;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.channel.ChannelOption;
import io.eddy.internal.flow.Backlog.Place;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The readers that wait for one channel's backlog. It is evicted if it keeps them too long. */
final class PausedReaders {
  private final Backlog backlog;
  private final ArrayDeque<Backlog.Waiter> waiters = new ArrayDeque<>(2);
  private @Nullable ProgressWatch watch;

  PausedReaders(Backlog backlog) {
    this.backlog = backlog;
  }

  void add(Backlog.Waiter waiter) {
    waiters.add(waiter);
    watch();
  }

  /** Resumes those in front, which is cheap however many wait. */
  void check() {
    while (!waiters.isEmpty() && !waiters.element().mustWait()) waiters.remove().resume();
  }

  void resumeAll() {
    unwatch();
    while (!waiters.isEmpty()) waiters.remove().resume();
  }

  void watch() {
    if (watch != null || waiters.isEmpty()) return;
    watch =
        new ProgressWatch(
            requireNonNull(backlog.loop).executor(),
            this::timeoutNanos,
            backlog.sent(),
            this::poll,
            this::expire);
  }

  void unwatch() {
    if (watch != null) watch.stop();
    watch = null;
  }

  private long timeoutNanos() {
    return backlog.settings().nanos(ChannelOption.PAUSE_TIMEOUT_MILLIS);
  }

  /** Polls every waiter, since no event says when other channels have made room in the budget. */
  private long poll() {
    List<Backlog.Waiter> all = List.copyOf(waiters);
    waiters.clear();
    for (Backlog.Waiter waiter : all) {
      if (waiter.mustWait()) waiters.add(waiter);
      else waiter.resume();
    }
    if (waiters.isEmpty()) unwatch();
    return backlog.sent();
  }

  private void expire() {
    // Slow handlers are the cause, not the peer.
    if (backlog.in(Place.EXECUTOR) > backlog.outputBytes()) return;
    backlog.evict(
        "its peer read nothing for "
            + NANOSECONDS.toMillis(timeoutNanos())
            + " ms while input waited for it, so its writes are left unsent. Raise ChannelOption.PAUSE_TIMEOUT_MILLIS to wait longer");
  }
}
