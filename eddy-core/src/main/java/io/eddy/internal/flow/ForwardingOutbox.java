package io.eddy.internal.flow;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.DefaultChannelPromise;
import io.eddy.util.ReferenceCountUtil;
import org.jspecify.annotations.Nullable;

/**
 * The outbox of a channel that sends by writing to another. It forwards messages in pieces, a
 * limited amount at a time, and counts a piece as sent once that write is over. Positions count
 * bytes, and one more for each message, so that empty ones have a place too.
 */
final class ForwardingOutbox extends Outbox {
  /** Where the pieces go. */
  interface Target {
    Channel carrier();

    /** Writes the next bytes of the message, and takes it over with its last piece. */
    void forward(Object message, int length, boolean isLast, ChannelPromise promise);

    /** Returns what the write of a failed piece fails with. */
    Throwable failed(Throwable cause);

    void piecesSent();
  }

  private static final int LARGEST_PIECE = 16 << 10;

  /** Like a socket's send buffer: enough to keep the carrier busy until it asks for more. */
  private static final int MOST_IN_FLIGHT = 128 << 10;

  /** A message up to this size is charged at this size, since measuring it would cost too much. */
  private static final int SMALL = 256;

  private static final class Entry {
    final Object message;
    final @Nullable Charge charge;
    int unforwarded;
    @Nullable Throwable failure;
    @Nullable Entry next;

    Entry(Object message, @Nullable Charge charge, int length) {
      this.message = message;
      this.charge = charge;
      unforwarded = length;
    }
  }

  /** It reports without a listener, which would cost more than the rest of a small write. */
  private final class Piece extends DefaultChannelPromise {
    final Entry entry;
    final int length;
    final boolean isLast;
    @Nullable Piece next;

    Piece(Entry entry, int length, boolean isLast) {
      super(target.carrier());
      this.entry = entry;
      this.length = length;
      this.isLast = isLast;
    }

    @Override
    public boolean setUncancellable() {
      return true;
    }

    @Override
    public boolean trySuccess(@Nullable Void result) {
      if (!super.trySuccess(null)) return false;
      retire();
      return true;
    }

    @Override
    public ChannelPromise setSuccess(@Nullable Void result) {
      trySuccess(null);
      return this;
    }

    @Override
    public boolean tryFailure(Throwable cause) {
      if (isDone()) return false;
      if (entry.failure == null) entry.failure = target.failed(cause);
      super.tryFailure(cause);
      retire();
      return true;
    }

    @Override
    public ChannelPromise setFailure(Throwable cause) {
      tryFailure(cause);
      return this;
    }
  }

  private final Target target;

  // From the oldest unsent entry, through the first that is not all forwarded, to the newest.
  private @Nullable Entry first;
  private @Nullable Entry waiting;
  private @Nullable Entry last;

  private @Nullable Piece firstPiece;
  private @Nullable Piece lastPiece;
  private long inFlight;
  private long ownMemory;
  private long chargedMemory;
  private boolean forwarding;

  ForwardingOutbox(Backlog backlog, Target target) {
    super(backlog);
    this.target = target;
  }

  @Override
  protected void append(Object message) {
    int length = Charge.lengthOf(message);
    var entry = new Entry(message, length > SMALL ? new Charge(backlog, message, 0) : null, length);
    count(entry, 1);
    if (last == null) first = entry;
    else last.next = entry;
    last = entry;
    if (waiting == null) waiting = entry;
    written += length + 1L;
  }

  private void count(Entry entry, int sign) {
    if (entry.charge == null) ownMemory += (long) sign * SMALL;
    else chargedMemory += sign * entry.charge.bytes();
  }

  /** Returns whether it forwarded anything. Every write counts as flushed from here on. */
  boolean forward(boolean withoutLimit) {
    flush();
    if (forwarding || waiting == null) return false;
    forwarding = true;
    boolean any = false;
    for (Entry entry; (entry = waiting) != null && (withoutLimit || inFlight < MOST_IN_FLIGHT); ) {
      int length = withoutLimit ? entry.unforwarded : Math.min(entry.unforwarded, LARGEST_PIECE);
      entry.unforwarded -= length;
      var piece = new Piece(entry, length, entry.unforwarded == 0);
      if (piece.isLast) waiting = entry.next;
      if (lastPiece == null) firstPiece = piece;
      else lastPiece.next = piece;
      lastPiece = piece;
      inFlight += length + Backlog.OVERHEAD;
      target.forward(entry.message, length, piece.isLast, piece);
      any = true;
    }
    forwarding = false;
    return any;
  }

  /** Pieces may end out of order, but writers are told in order. */
  private void retire() {
    if (firstPiece == null || !firstPiece.isDone()) return;
    for (Piece piece; (piece = firstPiece) != null && piece.isDone(); ) {
      firstPiece = piece.next;
      if (firstPiece == null) lastPiece = null;
      inFlight -= piece.length + Backlog.OVERHEAD;
      markSent(piece.length + (piece.isLast ? 1L : 0));
      if (piece.isLast) removeFirst();
      if (piece.isLast && piece.entry.failure != null) failLastSent(piece.entry.failure);
    }
    target.piecesSent();
  }

  private void removeFirst() {
    Entry entry = requireNonNull(first);
    first = entry.next;
    if (first == null) last = null;
    count(entry, -1);
    if (entry.charge != null) entry.charge.release();
  }

  /** The carrier frees the pieces that it has. */
  @Override
  protected void freeUnsent() {
    for (; waiting != null; waiting = waiting.next) ReferenceCountUtil.safeRelease(waiting.message);
    while (first != null) removeFirst();
    firstPiece = lastPiece = null;
    inFlight = 0;
  }

  @Override
  protected long unsentBytes() {
    return written - sent();
  }

  @Override
  protected long ownMemory() {
    return ownMemory;
  }

  @Override
  protected long pinnedMemory() {
    return chargedMemory;
  }
}
