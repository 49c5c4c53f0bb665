package io.eddy.internal.flow;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.ChannelOption;
import io.eddy.internal.loop.Account;
import io.eddy.internal.loop.Reactor;
import io.eddy.util.internal.Simulator;
import java.util.concurrent.locks.LockSupport;

/**
 * Blocks a thread that is not a loop while it writes faster than the channel sends, so that the
 * channel is not evicted. It stops waiting if the channel makes no progress. Its message is not
 * charged until the wait is over.
 *
 * @param isHandler the thread runs one of the channel's handlers, so it must not wait for those
 */
record WriterWait(Backlog backlog, Account account, Object message, boolean isHandler) {
  static final int LONG_MESSAGE = 64 << 10;

  private static final long FIRST_STEP_NANOS = MICROSECONDS.toNanos(50);
  private static final long LONGEST_STEP_NANOS = MILLISECONDS.toNanos(10);

  /** With fewer bytes than this in transit, it is another channel that overloads the encoders. */
  private static final long FEW_MESSAGES = 8 * Backlog.OVERHEAD;

  /** A cheap check that lets most writes skip the full one. */
  static boolean mayBeNeeded(Account account, Object message) {
    int length = Charge.lengthOf(message);
    return length > LONG_MESSAGE
        || account.budget().isUnderPressureWith(length)
        || account.unsized.areTooMany();
  }

  private long ahead() {
    return isHandler ? backlog.outsideHandlers() : backlog.outputBytes();
  }

  boolean isOverShare() {
    // The second check counts a message that was moving into the outbox during the first.
    return isOverShareWith(0) || isOverShareWith(backlog.in(Backlog.Place.ARRIVING));
  }

  private boolean isOverShareWith(long more) {
    return account.budget().isOverShare(backlog, ahead() + more, Charge.lengthOf(message) + more);
  }

  private boolean outrunsEncoder() {
    return account.unsized.areTooMany()
        && Charge.isUnsized(message)
        && ahead() - backlog.queuedBytes() > FEW_MESSAGES
        && !(backlog.loop instanceof Reactor loop
            && loop.isWaitingForLock()); // This thread may hold that lock.
  }

  boolean isNeeded() {
    return (outrunsEncoder() || (isOverShare() && !backlog.isStalled()))
        && backlog.isWorthWaitingFor()
        && !Thread.currentThread().isInterrupted();
  }

  /** The thread judges progress itself, since the loop may be stuck on a lock that it holds. */
  void await() {
    long stall = backlog.settings().nanos(ChannelOption.STALL_MILLIS);
    for (long left = backlog.settings().nanos(ChannelOption.WRITER_WAIT_MILLIS);
        left > 0;
        left -= stall) {
      long sent = backlog.sent();
      long ahead = ahead();
      if (awaitRoom(Math.min(left, stall)) || left < stall) return;
      if (sent == backlog.sent() && ahead() >= ahead) {
        backlog.giveUpWaiting();
        return;
      }
    }
  }

  /** Polls, because room appears when any channel drains, and no one loop knows of them all. */
  private boolean awaitRoom(long nanos) {
    if (Simulator.tryAwait(() -> !isNeeded(), nanos)) return !isNeeded();
    long deadline = System.nanoTime() + nanos;
    for (long step = FIRST_STEP_NANOS; isNeeded(); step = Math.min(2 * step, LONGEST_STEP_NANOS)) {
      long left = deadline - System.nanoTime();
      if (left <= 0) return false;
      LockSupport.parkNanos(this, Math.min(step, left));
    }
    return true;
  }
}
