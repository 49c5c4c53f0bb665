package io.eddy.internal.flow;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelProgressivePromise;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.FileRegion;
import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.ChannelLoop;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The writes whose promises are open, in order. A subclass keeps their contents, and counts
 * positions in a unit of its own, such as bytes or messages. Sending runs no listener: {@link
 * #completeSent} tells the writers afterwards.
 */
public abstract class Outbox {
  /** One write, which is complete once the outbox has sent up to {@code end}. */
  private static sealed class Write {
    final ChannelPromise promise;
    final long end;
    @Nullable Throwable failure;
    @Nullable Write next;

    Write(ChannelPromise promise, long end) {
      this.promise = promise;
      this.end = end;
    }
  }

  /** A write whose promise hears how many of its bytes are sent. */
  private static final class ReportedWrite extends Write {
    private final long start;
    private final long bytes;
    private long reported;

    ReportedWrite(ChannelPromise promise, long start, long end, long bytes) {
      super(promise, end);
      this.start = start;
      this.bytes = bytes;
    }

    void report(long sent) {
      long progress = sent >= end ? bytes : Math.min(bytes, sent - start);
      if (progress <= reported) return;
      reported = progress;
      ((ChannelProgressivePromise) promise).tryProgress(progress, bytes);
    }
  }

  /** Its memory is held until the outbox has sent up to {@code end}. */
  private static final class Large {
    final Budget.LargeMessage message;
    final long end;

    /** The memory of later writes, none of which is freed before this is. */
    long behind;

    Large(Budget.LargeMessage message, long end) {
      this.message = message;
      this.end = end;
    }
  }

  static final byte[] NO_HEAD = {};

  protected final Backlog backlog;

  /** The position behind all that has been appended. */
  protected long written;

  private long flushed;
  private long sent;
  private @Nullable Write first;
  private @Nullable Write last;
  private @Nullable ArrayDeque<Large> large;
  private int count;
  private int flushedCount;

  /** What this has charged to the loop's budget, apart from pins, which refund themselves. */
  private long charged;

  protected Outbox(Backlog backlog) {
    this.backlog = backlog;
  }

  /** Takes the message over, and moves {@link #written} past it. If this throws it has not. */
  protected abstract void append(Object message);

  /** Copies bytes that belong in front of the next message. */
  protected void appendBytes(byte[] source, int length) {
    throw new UnsupportedOperationException(getClass().getName() + " is no stream of bytes");
  }

  /** Frees every unsent message. */
  protected abstract void freeUnsent();

  /** The unsent bytes that count against the water marks. */
  protected abstract long unsentBytes();

  /** The memory that only this holds, and that nothing else has charged. */
  protected abstract long ownMemory();

  /** The memory that this has pinned. */
  protected abstract long pinnedMemory();

  /** What the conduit is told when it makes the channel's next outbox. */
  protected byte sizeHint() {
    return 0;
  }

  // Writing

  /**
   * Queues a write of some bytes of {@code head} and the message. Returns the memory that it adds.
   */
  final long add(byte[] head, int length, Object message, ChannelPromise promise) {
    long before = ownCharge() + pinnedMemory();
    long start = written;
    long toReport = promise instanceof ChannelProgressivePromise ? length + bytesOf(message) : 0;
    if (length > 0) appendBytes(head, length);
    append(message);
    count++;
    long added = ownCharge() + pinnedMemory() - before;
    if (large != null) for (Large each : large) if (each.end <= start) each.behind += added;
    Write write =
        toReport > 0
            ? new ReportedWrite(promise, start, written, toReport)
            : new Write(promise, written);
    if (last == null) first = write;
    else last.next = write;
    last = write;
    publish();
    return added;
  }

  private static long bytesOf(Object message) {
    return message instanceof FileRegion file ? file.count() : Charge.lengthOf(message);
  }

  public final void add(Object message, ChannelPromise promise) {
    add(NO_HEAD, 0, message, promise);
  }

  /** The message just appended is this one, which the outbox ends once it is sent or dropped. */
  protected final void appendedLarge(Budget.LargeMessage message) {
    if (large == null) large = new ArrayDeque<>(1);
    large.add(new Large(message, written));
  }

  public final void flush() {
    flushed = written;
    flushedCount = count;
  }

  private long ownCharge() {
    return ownMemory() + (long) count * Backlog.OVERHEAD;
  }

  /** Brings the channel's backlog and the budget up to date. */
  final void publish() {
    long own = ownCharge();
    long held = own + pinnedMemory();
    backlog.queueHolds(held);
    ChannelLoop loop = backlog.loop;
    if (loop != null && own != charged) loop.account().charge(own - charged);
    charged = own;
    if (large != null) publishLarge(large, held);
  }

  private void publishLarge(ArrayDeque<Large> messages, long held) {
    while (!messages.isEmpty() && (written == sent || messages.element().end <= sent))
      messages.remove().message.gone();
    Large front = messages.peek();
    if (front != null) front.message.holdsAtMost(held - front.behind);
  }

  /** The channel is between loops. */
  final void moveCharge(ChannelLoop from, ChannelLoop to) {
    from.account().charge(-charged);
    to.account().charge(charged);
  }

  // Sending

  public final boolean isEmpty() {
    return count == 0;
  }

  final long written() {
    return written;
  }

  protected final long sent() {
    return sent;
  }

  /** How much is flushed and not yet sent. */
  public final long sendable() {
    return flushed - sent;
  }

  final int flushedCount() {
    return flushedCount;
  }

  /** What counts against the water marks. */
  public final long pendingBytes(boolean withFlushed) {
    return unsentBytes() + (long) (withFlushed ? count : count - flushedCount) * Backlog.OVERHEAD;
  }

  protected final void markSent(long amount) {
    sent += amount;
    backlog.progressed(amount);
  }

  /** Marks the write that was just sent as failed. Other writes are not affected. */
  protected final void failLastSent(Throwable cause) {
    Write write = requireNonNull(first);
    while (write.end < sent) write = requireNonNull(write.next);
    write.failure = cause;
  }

  /** Stops at the writes that were flushed when it began, however fast listeners add more. */
  public final void completeSent() {
    for (int left = flushedCount; left > 0 && isFirstSent(); left--) {
      Write write = removeFirst();
      // Update the counts only before the last completion, since most writes have no listener to
      // read them.
      if (left == 1 || !isFirstSent()) publish();
      tell(write);
    }
    if (first instanceof ReportedWrite partlySent) partlySent.report(sent);
  }

  private boolean isFirstSent() {
    return flushedCount > 0 && requireNonNull(first).end <= sent;
  }

  private Write removeFirst() {
    Write write = requireNonNull(first);
    first = write.next;
    if (first == null) last = null;
    count--;
    if (flushedCount > 0) flushedCount--;
    return write;
  }

  private static void tell(Write write) {
    if (write.failure != null) {
      write.promise.tryFailure(write.failure);
      return;
    }
    if (write instanceof ReportedWrite reported) reported.report(write.end);
    write.promise.trySuccess();
  }

  // Giving up

  /** Frees the unsent messages, and runs no listener. {@link #fail} must follow. */
  final void drop() {
    freeUnsent();
    written = flushed = sent;
    publish();
  }

  /** Ends every write: as usual if it {@code mayHaveSent} it, and otherwise with this cause. */
  public final void fail(Throwable cause, boolean mayHaveSent) {
    drop();
    List<Write> ended = new ArrayList<>(count);
    while (mayHaveSent && isFirstSent()) ended.add(removeFirst());
    while (count > 0) {
      ended.add(removeFirst());
      ended.getLast().failure = cause;
    }
    publish();
    for (Write write : ended) tell(write);
  }
}
