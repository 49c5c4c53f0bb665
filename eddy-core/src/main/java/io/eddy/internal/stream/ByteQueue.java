package io.eddy.internal.stream;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.CompositeByteBuf;
import io.eddy.channel.FileRegion;
import io.eddy.internal.driver.Gather;
import io.eddy.internal.driver.SendQueue;
import io.eddy.internal.memory.Block;
import io.eddy.internal.memory.BlockPool;
import io.eddy.internal.memory.FlatStorage;
import io.eddy.internal.memory.Storage;
import io.eddy.util.IllegalReferenceCountException;
import io.eddy.util.ReferenceCountUtil;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A channel's unsent bytes, apart from any socket. Small writes are copied together into blocks of
 * its own; large ones are pinned where they are. Positions count bytes since it was made.
 */
final class ByteQueue implements SendQueue, Storage.PieceVisitor {
  private static final int COPY_LIMIT = 1024;
  private static final ByteBuffer NO_BYTES = ByteBuffer.allocate(0);
  private static final int MIN_BLOCK = 128;
  private static final int MAX_BLOCK = 16 << 10;

  private static final class Chunk {
    final ByteBuffer bytes;
    final @Nullable Block block;

    /** Null if the memory is the queue's own. */
    final @Nullable FlatStorage pinned;

    int start;
    int end;

    /** The message to release after this, its last pinned chunk. */
    @Nullable ByteBuf message;

    /** If set, the chunk stands for what is left of this, and has no bytes of its own. */
    @Nullable FileRegion file;

    long fileLeft;
    @Nullable Chunk next;

    Chunk(ByteBuffer bytes, @Nullable Block block, @Nullable FlatStorage pinned) {
      this.bytes = bytes;
      this.block = block;
      this.pinned = pinned;
    }
  }

  private final Backlog backlog;
  private @Nullable Chunk first;
  private @Nullable Chunk last;
  private @Nullable Chunk lastPinned;
  private long written;
  private long flushed;
  private long sent;

  /** The size for a first block. */
  private final int expected;

  private int copied;
  private long newlyPinned;
  private long fileBytes;

  ByteQueue(Backlog backlog, int expected) {
    this.backlog = backlog;
    this.expected = expected;
  }

  /** How much has been copied, up to the size of the largest block. */
  int copied() {
    return copied;
  }

  void append(byte[] source, int length) {
    for (int done = 0, step; done < length; done += step) {
      Chunk tail = tailWithRoom(length - done);
      step = Math.min(length - done, tail.bytes.capacity() - tail.end);
      tail.bytes.put(tail.end, source, done, step);
      filled(tail, step);
    }
  }

  /** Takes the message over unless it throws. Returns the memory that it newly keeps in place. */
  long append(ByteBuf message) {
    newlyPinned = 0;
    take(message);
    return newlyPinned;
  }

  /** Takes the region over, unless it is empty. */
  void append(FileRegion region) {
    if (region.refCnt() == 0) throw new IllegalReferenceCountException(0);
    long count = region.count();
    if (count <= 0) return;
    Chunk chunk = link(new Chunk(NO_BYTES, null, null));
    chunk.file = region;
    chunk.fileLeft = count;
    written += count;
    fileBytes += count;
  }

  /** The flushed file that must go before any other bytes, if there is one. */
  @Nullable FileRegion fileInFront() {
    return first == null || sendable() == 0 ? null : first.file;
  }

  /** How much of that file is still to be sent. */
  long fileLeft() {
    return requireNonNull(first).fileLeft;
  }

  void advanceFile(long bytes) {
    Chunk chunk = requireNonNull(first);
    sent += bytes;
    backlog.sent(bytes);
    fileBytes -= bytes;
    chunk.fileLeft -= bytes;
    if (chunk.fileLeft == 0) dropFirst(chunk);
  }

  /** The unsent bytes that are in memory. */
  long buffered() {
    return written - sent - fileBytes;
  }

  /** The size of the blocks that hold copies. */
  long ownMemory() {
    long total = 0;
    for (Chunk chunk = first; chunk != null; chunk = chunk.next) {
      if (chunk.pinned == null) total += chunk.bytes.capacity();
    }
    return total;
  }

  private void take(ByteBuf message) {
    if (message instanceof CompositeByteBuf whole) {
      // Piece by piece, so that one large component does not keep the others in memory.
      for (ByteBuf piece : whole.decompose(whole.readerIndex(), whole.readableBytes()))
        take(piece.retain());
      ReferenceCountUtil.safeRelease(whole);
      return;
    }
    Chunk before = lastPinned;
    BufferInternals.visitReadable(message, this);
    if (lastPinned != null && lastPinned != before) lastPinned.message = message;
    else ReferenceCountUtil.safeRelease(message);
  }

  @Override
  public void visit(FlatStorage piece, int index, int length) {
    if (length > COPY_LIMIT) pin(piece, index, length);
    else copy(piece, index, length);
  }

  private void pin(FlatStorage piece, int index, int length) {
    var chunk = new Chunk(piece.bytes(), piece.block(), piece);
    backlog.charge(piece.pin(backlog.budget()));
    if (lastPinned == null || lastPinned.pinned != piece) newlyPinned += piece.footprint();
    chunk.start = index;
    chunk.end = index + length;
    written += length;
    lastPinned = link(chunk);
  }

  private void copy(FlatStorage piece, int index, int length) {
    for (int done = 0, step; done < length; done += step) {
      Chunk tail = tailWithRoom(length - done);
      step = Math.min(length - done, tail.bytes.capacity() - tail.end);
      piece.get(index + done, tail.bytes, tail.end, step);
      filled(tail, step);
    }
  }

  private Chunk tailWithRoom(int wanted) {
    Chunk tail = last;
    return tail == null || tail.pinned != null || tail.end == tail.bytes.capacity()
        ? link(newTail(tail, wanted))
        : tail;
  }

  private void filled(Chunk tail, int count) {
    tail.end += count;
    written += count;
    copied = Math.min(MAX_BLOCK, copied + count);
  }

  private Chunk newTail(@Nullable Chunk previous, int needed) {
    // Between pinned chunks there is usually just a header.
    int likely = previous == null ? expected : previous.pinned == null ? 2 * previous.end : 0;
    int size = Math.clamp(Math.max(needed, likely), MIN_BLOCK, MAX_BLOCK);
    Block block = BlockPool.take(size);
    var chunk = new Chunk(block == null ? ByteBuffer.allocate(size) : block.bytes(), block, null);
    backlog.charge(chunk.bytes.capacity());
    return chunk;
  }

  private Chunk link(Chunk chunk) {
    if (last == null) first = chunk;
    else last.next = chunk;
    last = chunk;
    return chunk;
  }

  void flush() {
    flushed = written;
  }

  long written() {
    return written;
  }

  long sent() {
    return sent;
  }

  /** The bytes that are flushed and not yet sent. */
  long sendable() {
    return flushed - sent;
  }

  @Override
  public void gather(Gather into) {
    long left = sendable();
    for (Chunk chunk = first; chunk != null && chunk.file == null && left > 0; chunk = chunk.next) {
      int length = (int) Math.min(left, chunk.end - chunk.start);
      if (!into.add(chunk.bytes, chunk.block, chunk.start, length)) return;
      left -= length;
    }
  }

  @Override
  public void advance(long bytes) {
    sent += bytes;
    backlog.sent(bytes);
    while (bytes > 0) {
      Chunk chunk = requireNonNull(first);
      int step = (int) Math.min(bytes, chunk.end - chunk.start);
      chunk.start += step;
      bytes -= step;
      if (chunk.start == chunk.end) dropFirst(chunk);
    }
  }

  /** Drops everything unsent. */
  void clear() {
    while (first != null) dropFirst(first);
    written = flushed = sent;
  }

  private void dropFirst(Chunk chunk) {
    first = chunk.next;
    if (chunk == lastPinned) lastPinned = null;
    if (first == null) last = null;
    if (chunk.file != null) {
      fileBytes -= chunk.fileLeft;
      ReferenceCountUtil.safeRelease(chunk.file);
    } else if (chunk.pinned != null) {
      backlog.charge(-chunk.pinned.unpin(backlog.budget()));
      ReferenceCountUtil.safeRelease(chunk.message);
    } else {
      backlog.charge(-chunk.bytes.capacity());
      if (chunk.block != null) BlockPool.give(chunk.block);
    }
  }
}
