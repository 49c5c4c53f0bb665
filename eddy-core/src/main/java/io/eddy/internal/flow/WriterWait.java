package io.eddy.internal.flow;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.ChannelOption;
import io.eddy.internal.loop.Account;
import io.eddy.internal.loop.Reactor;
import io.eddy.util.internal.Simulator;
import java.util.concurrent.locks.LockSupport;

/**
 * Holds up a thread that is not a loop while it is too far ahead of a queue that moves, so that the
 * channel is not evicted for it. Its message is not charged until the wait is over.
 *
 * @param isHandler the thread runs one of the channel's handlers, so it must not wait for those
 */
record WriterWait(Backlog backlog, Account account, Object message, boolean isHandler) {
  static final int LONG_MESSAGE = 64 << 10;

  private static final long FIRST_STEP_NANOS = MICROSECONDS.toNanos(50);
  private static final long LONGEST_STEP_NANOS = MILLISECONDS.toNanos(10);

  /** With less on its way, it is another channel that has too many. */
  private static final long FEW_MESSAGES = 8 * Backlog.OVERHEAD;

  /** A quick test, which spares most writes the rest. */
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
    // The second look finds a message that the first missed on its way into the outbox.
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
            && loop.isWaitingForLock()); // This thread may well hold it.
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
