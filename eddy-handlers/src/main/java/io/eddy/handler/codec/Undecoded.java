package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a decoder has yet to consume: a front buffer, which it sees, and reads behind it.
 *
 * <p>A frame that straddles reads is joined in a buffer of our own, which borrows from the next
 * read a little at a time. Once the frame is consumed, that read becomes the front without being
 * copied. Our buffers are only appended to, never compacted or resized: slices and write queues may
 * still see their bytes, and a write queue does so without holding a count.
 */
final class Undecoded {
  private static final int MIN_STEP = 256;
  private static final int MAX_CAPACITY = Integer.MAX_VALUE - 8; // the largest array

  /** Memory up to this size is not worth a copy to free. */
  private static final int SMALL = 1024;

  private ByteBuf front = Unpooled.EMPTY_BUFFER;
  private boolean frontIsOurs;
  private @Nullable ByteBuf next;

  /** Reads that re-entered the decoder while it had two already. */
  private @Nullable ArrayDeque<ByteBuf> later;

  /** How many bytes at the end of the front are copies from {@link #next}. */
  private int borrowed;

  /** How many consumed bytes, just before the front's reader index, move along with the rest. */
  private int toKeep;

  void keep(int count) {
    toKeep = count;
  }

  /** A decoder may have discarded some since, through its internal buffer. */
  private int kept() {
    return Math.min(toKeep, front.readerIndex());
  }

  ByteBuf front() {
    return front;
  }

  boolean isEmpty() {
    return next == null && !front.isReadable();
  }

  void add(ByteBuf read) {
    if (next == null) {
      next = read;
    } else {
      if (later == null) later = new ArrayDeque<>();
      later.add(read);
    }
  }

  /**
   * Brings more bytes to the front, or returns false if no read is waiting.
   *
   * @param awaited how many bytes the decoder needs there, or 0 if it has not said
   */
  boolean extend(ByteBufAllocator alloc, int awaited) {
    ByteBuf read = next;
    if (read == null) return false;
    if (absorbsRepeat()) return true;
    int held = front.readableBytes();
    if (held + kept() == 0) {
      replaceFront(takeNext(), false);
      return true;
    }
    // Doubling keeps a decoder that starts afresh on each call linear.
    int step = awaited > held ? awaited - held : Math.max(MIN_STEP, held);
    int count = Math.min(step, read.readableBytes());
    append(alloc, read, count, awaited);
    borrowed += count;
    if (!read.isReadable()) takeNext().release();
    return true;
  }

  /** Like {@link #extend}, by the user's own method. */
  boolean extend(ByteBufAllocator alloc, ByteToMessageDecoder.Cumulator cumulator) {
    if (next == null) return false;
    if (absorbsRepeat()) return true;
    ByteBuf read = takeNext();
    int kept = kept();
    frontIsOurs = false;
    front = cumulator.cumulate(alloc, front.readerIndex(front.readerIndex() - kept), read);
    front.skipBytes(kept);
    return true;
  }

  /** A program may append to a buffer and give it again. Its new bytes are then in place. */
  @SuppressWarnings("ReferenceEquality")
  private boolean absorbsRepeat() {
    if (next != front) return false;
    takeNext().release();
    return true;
  }

  /** Goes back to the read itself, if the front holds nothing but copies from it. */
  void returnBorrowed() {
    ByteBuf read = next;
    if (read == null || borrowed == 0) return;
    int kept = kept();
    int held = kept + front.readableBytes();
    if (held > borrowed) return;
    int start = read.readerIndex() - held;
    // A decoder may have changed the copies, to unmask or decrypt them in place.
    if (!ByteBufUtil.equals(front, front.readerIndex() - kept, read, start, held)) return;
    read.readerIndex(start + kept);
    replaceFront(takeNext(), false);
  }

  /** Brings every byte to the front. */
  void gather(ByteBufAllocator alloc) {
    while (next != null)
      extend(
          alloc, (int) Math.min(MAX_CAPACITY, (long) front.readableBytes() + next.readableBytes()));
  }

  /** Frees what has been consumed, so that a few bytes never hold on to a large block. */
  void trim(ByteBufAllocator alloc, int awaited) {
    int held = kept() + front.readableBytes();
    if (held == 0) {
      replaceFront(Unpooled.EMPTY_BUFFER, false);
    } else if (front.capacity() > SMALL && held < front.capacity() / 4) {
      moveFront(alloc, held, awaited);
    }
  }

  /** Gives the front to the caller. */
  ByteBuf takeFront() {
    ByteBuf taken = front;
    front = Unpooled.EMPTY_BUFFER;
    frontIsOurs = false;
    toKeep = 0;
    return taken;
  }

  void release() {
    while (next != null) takeNext().release();
    takeFront().release();
  }

  private void append(ByteBufAllocator alloc, ByteBuf read, int count, int awaited) {
    if (count == 0) return;
    if (!frontIsOurs || front.writableBytes() < count) {
      moveFront(alloc, (long) kept() + front.readableBytes() + count, awaited);
    }
    front.writeBytes(read, count);
  }

  /** Room follows the bytes that have come, and not a length that the peer has only announced. */
  private void moveFront(ByteBufAllocator alloc, long needed, int awaited) {
    if (needed > MAX_CAPACITY) {
      throw new TooLongFrameException(
          "Undecoded input of " + needed + " bytes exceeds the limit of " + MAX_CAPACITY);
    }
    long room = Math.max(MIN_STEP, 2 * needed);
    if (awaited >= needed) room = Math.min(room, Math.max(awaited, front.readableBytes() * 5L / 4));
    ByteBuf moved = alloc.buffer((int) Math.min(room, MAX_CAPACITY));
    int kept = kept();
    moved.writeBytes(front, front.readerIndex() - kept, kept + front.readableBytes());
    front.skipBytes(front.readableBytes()); // In case it is given again.
    replaceFront(moved.readerIndex(kept), true);
  }

  private void replaceFront(ByteBuf fresh, boolean ours) {
    ByteBuf old = front;
    front = fresh;
    frontIsOurs = ours;
    old.release();
  }

  private ByteBuf takeNext() {
    ByteBuf taken = requireNonNull(next);
    next = later == null ? null : later.poll();
    borrowed = 0;
    return taken;
  }

  /** The default joining, for a user's cumulator that falls back on it. */
  static ByteBuf join(ByteBufAllocator alloc, ByteBuf held, ByteBuf read) {
    var both = new Undecoded();
    both.front = held;
    both.frontIsOurs =
        held.refCnt() == 1 && held.maxCapacity() > held.capacity() && !held.isReadOnly();
    both.add(read);
    try {
      while (both.next != null) both.extend(alloc, 0);
      return both.takeFront();
    } finally {
      while (both.next != null) both.takeNext().release();
    }
  }
}
