package io.eddy.internal.socket;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.CompositeByteBuf;
import io.eddy.channel.FileRegion;
import io.eddy.internal.driver.Gather;
import io.eddy.internal.driver.Link;
import io.eddy.internal.driver.SendQueue;
import io.eddy.internal.flow.Backlog;
import io.eddy.internal.flow.Outbox;
import io.eddy.internal.loop.Account;
import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.memory.Block;
import io.eddy.internal.memory.BlockPool;
import io.eddy.internal.memory.FlatStorage;
import io.eddy.internal.memory.Pin;
import io.eddy.internal.memory.PinnedMemory;
import io.eddy.internal.memory.Pins;
import io.eddy.internal.memory.Storage;
import io.eddy.util.ReferenceCountUtil;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stream's outbox, whose positions count bytes. Small writes are copied together into blocks of
 * its own. Large direct ones are pinned where they are, and large heap ones are copied to the pool.
 */
final class ByteQueue extends Outbox implements SendQueue, Storage.PieceVisitor {
  private static final int COPY_LIMIT = 1024;
  private static final ByteBuffer NO_BYTES = ByteBuffer.allocate(0);
  private static final int MIN_BLOCK = 128;
  private static final int MAX_BLOCK = 16 << 10;
  private static final int CHUNK_OVERHEAD = 64;
  private static final int LONG_QUEUE = 1 << 20;
  private static final int SENDS_AT_ONCE = 4;

  /** A long copy is made in pieces, which are freed as they are sent. */
  private static final int LARGEST_COPY = 256 << 10;

  private static final class Chunk {
    final ByteBuffer bytes;
    final @Nullable Block block;

    /** Null if the memory is the queue's own. */
    final @Nullable Pin pin;

    int start;
    int end;

    /** What leaves the queue's pinned memory with it. The last with each pin has it all. */
    int pinned;

    /** The message to release after this, its last pinned chunk. */
    @Nullable ByteBuf message;

    /** If set, the chunk stands for what is left of this, and has no bytes of its own. */
    @Nullable FileRegion file;

    long fileLeft;
    @Nullable Chunk next;

    Chunk(ByteBuffer bytes, @Nullable Block block, @Nullable Pin pin) {
      this.bytes = bytes;
      this.block = block;
      this.pin = pin;
    }
  }

  private @Nullable Chunk first;
  private @Nullable Chunk last;
  private @Nullable Chunk lastPinned;

  /** So that a long queue counts memory once even if its uses are not next to each other. */
  private @Nullable IdentityHashMap<Pin, Chunk> lastUses;

  /** The size for a first block: what the channel's last queue copied. */
  private final short expected;

  private short copied;

  /** The message being appended must stay alive, since its own memory is queued. */
  private boolean refersToMessage;

  /** The size of the pins of the message being appended, with any repeats. */
  private long messagePins;

  private long ownMemory;
  private long pinnedMemory;
  private long fileBytes;

  ByteQueue(Backlog backlog, byte sizeHint) {
    super(backlog);
    expected = (short) (Byte.toUnsignedInt(sizeHint) * MIN_BLOCK);
  }

  private ChannelLoop loop() {
    return requireNonNull(backlog.loop());
  }

  @Override
  protected byte sizeHint() {
    return (byte) Math.ceilDiv(copied, MIN_BLOCK);
  }

  @Override
  protected long unsentBytes() {
    return written - sent() - fileBytes;
  }

  @Override
  protected long ownMemory() {
    return ownMemory;
  }

  @Override
  protected long pinnedMemory() {
    return pinnedMemory;
  }

  // Appending

  @Override
  protected void appendBytes(byte[] source, int length) {
    for (int done = 0, step; done < length; done += step) {
      Chunk tail = tailWithRoom(length - done);
      step = Math.min(length - done, tail.bytes.capacity() - tail.end);
      tail.bytes.put(tail.end, source, done, step);
      filled(tail, step);
    }
  }

  @Override
  protected void append(Object message) {
    if (message instanceof ByteBuf buffer) appendMessage(buffer);
    else append((FileRegion) message);
  }

  private void appendMessage(ByteBuf message) {
    Budget budget = loop().account().budget();
    Chunk previous = last;
    long ownBefore = ownMemory;
    messagePins = 0;
    // Other loops see each piece's charge at once, long before the message's memory is known.
    Budget.LargeMessage estimate = budget.noteMessage(backlog, message.readableBytes());
    try {
      append(message);
      long own = ownMemory - ownBefore;
      if (budget.isLarge(own + messagePins))
        noteLarge(budget, previous == null ? first : previous.next, own);
    } finally {
      if (estimate != null) estimate.gone();
    }
  }

  /** Includes what earlier writes pinned, since this message keeps that alive after them. */
  private void noteLarge(Budget budget, @Nullable Chunk from, long own) {
    List<Pin> pins = new ArrayList<>();
    for (Chunk chunk = from; chunk != null; chunk = chunk.next) {
      if (chunk.pin != null) pins.add(chunk.pin);
    }
    var pinned = new PinnedMemory(pins);
    Budget.LargeMessage large = budget.noteMessage(backlog, own + pinned.size(), pinned, false);
    if (large != null) appendedLarge(large);
  }

  private void append(FileRegion region) {
    long count = region.count();
    Chunk chunk = link(new Chunk(NO_BYTES, null, null));
    chunk.file = region;
    chunk.fileLeft = count;
    written += count;
    fileBytes += count;
    ownMemory += Backlog.FILE_WEIGHT;
  }

  private void append(ByteBuf message) {
    if (message instanceof CompositeByteBuf whole) {
      // Piece by piece, so that one large component does not keep the others in memory.
      for (ByteBuf piece : whole.decompose(whole.readerIndex(), whole.readableBytes()))
        append(piece.retain());
      ReferenceCountUtil.safeRelease(whole);
      return;
    }
    refersToMessage = false;
    BufferInternals.visitReadable(message, this);
    if (refersToMessage) requireNonNull(lastPinned).message = message;
    else ReferenceCountUtil.safeRelease(message);
  }

  @Override
  public void visit(FlatStorage piece, int index, int length) {
    if (length <= COPY_LIMIT) {
      copyToOwnBlock(piece, index, length);
    } else if (piece.isProgramsArray() || isWastefulToPin(piece, length)) {
      copyToPool(piece, index, length);
    } else {
      Account account = loop().account();
      refer(piece, index, length, account.budget().pins.pin(piece, account::charge));
      refersToMessage = true;
    }
  }

  /**
   * Pinning a little of a buffer keeps all of it. That is wasteful if the buffer is large, or if
   * the queue already pins far more than it has to send.
   */
  private boolean isWastefulToPin(FlatStorage piece, int length) {
    if (piece.footprint() <= 4L * length || piece.isMapped()) return false;
    return piece.footprint() > LARGEST_COPY
        || pinnedMemory > Math.max(LARGEST_COPY, 4 * unsentBytes());
  }

  private void copyToPool(FlatStorage piece, int index, int length) {
    Account account = loop().account();
    for (int done = 0, step; done < length; done += step) {
      step = Math.min(length - done, LARGEST_COPY);
      Pins.Copy copy = account.budget().pins.copy(piece, index + done, step, account::charge);
      refer(copy.storage, 0, step, copy);
    }
  }

  private void refer(FlatStorage piece, int index, int length, Pin pin) {
    var chunk = new Chunk(piece.bytes(), piece.block(), pin);
    chunk.start = index;
    chunk.end = index + length;
    written += length;
    ownMemory += CHUNK_OVERHEAD;
    if (lastUses == null && pinnedMemory > LONG_QUEUE) {
      lastUses = new IdentityHashMap<>();
      // The pin that made the queue long may be of any size.
      if (lastPinned != null) lastUses.put(lastPinned.pin, lastPinned);
    }
    Chunk earlier = lastUses == null ? null : lastUses.put(pin, chunk);
    if (lastPinned != null && lastPinned.pin == pin) earlier = lastPinned;
    if (earlier == null) {
      chunk.pinned = (int) pin.size();
      pinnedMemory += chunk.pinned;
    } else {
      chunk.pinned = earlier.pinned;
      earlier.pinned = 0;
    }
    messagePins += chunk.pinned;
    lastPinned = link(chunk);
  }

  private void copyToOwnBlock(FlatStorage piece, int index, int length) {
    for (int done = 0, step; done < length; done += step) {
      Chunk tail = tailWithRoom(length - done);
      step = Math.min(length - done, tail.bytes.capacity() - tail.end);
      piece.get(index + done, tail.bytes, tail.end, step);
      filled(tail, step);
    }
  }

  private Chunk tailWithRoom(int wanted) {
    Chunk tail = last;
    return tail == null || tail.pin != null || tail.end == tail.bytes.capacity()
        ? link(newTail(tail, wanted))
        : tail;
  }

  private void filled(Chunk tail, int count) {
    tail.end += count;
    written += count;
    copied = (short) Math.min(MAX_BLOCK, copied + count);
  }

  private Chunk newTail(@Nullable Chunk previous, int needed) {
    // Between pinned chunks there is usually just a header.
    int likely = previous == null ? expected : previous.pin == null ? 2 * previous.end : 0;
    int size = Math.clamp(Math.max(needed, likely), MIN_BLOCK, MAX_BLOCK);
    Block block = BlockPool.take(size);
    var chunk = new Chunk(block == null ? ByteBuffer.allocate(size) : block.bytes(), block, null);
    ownMemory += chunk.bytes.capacity();
    return chunk;
  }

  private Chunk link(Chunk chunk) {
    if (last == null) first = chunk;
    else last.next = chunk;
    last = chunk;
    return chunk;
  }

  // Sending

  /** Returns true if the kernel is full. */
  boolean sendTo(Link link) throws IOException {
    boolean full = false;
    for (int i = 0; i < SENDS_AT_ONCE && !full && sendable() > 0; i++)
      full = hasFileInFront() ? sendFile(link, requireNonNull(first)) : link.send(this);
    return full;
  }

  /** A copy of the first bytes, which stay queued. */
  byte[] peek(int most) {
    Chunk chunk = requireNonNull(first);
    byte[] bytes = new byte[Math.min(most, chunk.end - chunk.start)];
    chunk.bytes.get(chunk.start, bytes);
    return bytes;
  }

  boolean hasFileInFront() {
    return first != null && first.file != null;
  }

  /** The JDK throws the same type for a file that has shrunk as for a peer that has gone. */
  boolean isSocketsFailure(IOException failure) {
    if (failure.getCause() != null) return false;
    return !hasFileInFront()
        || failure instanceof SocketException
        || String.valueOf(failure.getMessage()).matches("Broken pipe|Connection reset.*");
  }

  private boolean sendFile(Link link, Chunk chunk) throws IOException {
    FileRegion file = requireNonNull(chunk.file);
    long left = chunk.fileLeft;
    long count;
    try {
      count = link.send(file, file.count() - left);
    } catch (RuntimeException | Error fromRegion) {
      throw new IOException(file.getClass().getName() + " could not be sent", fromRegion);
    }
    if (count < 0 || count > left)
      throw new IOException(
          file.getClass().getName() + " sent " + count + " bytes with " + left + " left");
    noteSent(count);
    fileBytes -= count;
    chunk.fileLeft -= count;
    if (chunk.fileLeft == 0) dropFirst(chunk);
    return count == 0;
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
    noteSent(bytes);
    while (bytes > 0) {
      Chunk chunk = requireNonNull(first);
      int step = (int) Math.min(bytes, chunk.end - chunk.start);
      chunk.start += step;
      bytes -= step;
      if (chunk.start == chunk.end) dropFirst(chunk);
    }
  }

  private void noteSent(long bytes) {
    markSent(bytes);
    loop().meter().wrote(bytes);
  }

  @Override
  protected void freeUnsent() {
    while (first != null) dropFirst(first);
  }

  private void dropFirst(Chunk chunk) {
    first = chunk.next;
    if (chunk == lastPinned) lastPinned = null;
    if (first == null) last = null;
    if (chunk.file != null) {
      fileBytes -= chunk.fileLeft;
      ownMemory -= Backlog.FILE_WEIGHT;
      ReferenceCountUtil.safeRelease(chunk.file);
    } else if (chunk.pin != null) {
      pinnedMemory -= chunk.pinned;
      ownMemory -= CHUNK_OVERHEAD;
      if (lastUses != null) lastUses.remove(chunk.pin, chunk);
      chunk.pin.unpin();
      ReferenceCountUtil.safeRelease(chunk.message);
    } else {
      ownMemory -= chunk.bytes.capacity();
      if (chunk.block != null) BlockPool.give(chunk.block);
    }
  }
}
