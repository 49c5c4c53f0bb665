package io.eddy.buffer;

import io.eddy.internal.memory.FlatStorage;
import io.eddy.internal.memory.Storage;
import io.eddy.util.ByteProcessor;
import io.eddy.util.IllegalReferenceCountException;
import io.eddy.util.ReferenceCounted;
import io.eddy.util.internal.Checks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.nio.channels.FileChannel;
import java.nio.channels.GatheringByteChannel;
import java.nio.channels.ScatteringByteChannel;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of bytes with a reader index and a writer index, where {@code 0 <= readerIndex <=
 * writerIndex <= capacity}. The bytes between the two indexes are the <em>readable</em> ones.
 *
 * {@snippet :
 * ByteBuf buffer = ctx.alloc().buffer();
 * try {
 *   buffer.writeShort(5).writeCharSequence("hello", UTF_8);
 *   String text = buffer.readString(buffer.readShort(), UTF_8);
 * } finally {
 *   buffer.release();
 * }
 * }
 *
 * <p><b>Access.</b> The {@code read} methods take bytes at the reader index and advance it. The
 * {@code write} methods append at the writer index, advance it, and grow the buffer up to its
 * maximum capacity. The {@code get} and {@code set} methods take an index, move neither of the
 * buffer's own, and never grow it. Numbers are big-endian unless the name ends in {@code LE}. A
 * method that returns a buffer returns this one, unless it says otherwise.
 *
 * <p><b>Ownership.</b> A buffer is {@link ReferenceCounted}: its last user releases it. Writing it
 * to a channel, or firing it to the next handler, passes that duty on. One thread at a time may use
 * it.
 *
 * <p><b>Views.</b> A {@link #slice() slice} or {@link #duplicate() duplicate} shares the bytes and
 * the reference count, and has its own indexes. A <em>retained</em> one has a count of its own, and
 * keeps the bytes alive until it is released too.
 *
 * <p><b>Failures.</b> An access out of range, or a read of more than is readable, throws {@link
 * IndexOutOfBoundsException}. An access after the last release throws {@link
 * IllegalReferenceCountException}, and a change through a read-only view throws {@link
 * ReadOnlyBufferException}.
 */
public abstract class ByteBuf extends Window implements Comparable<ByteBuf> {
  private final ByteBufAllocator allocator;
  private int readerIndex;
  private int writerIndex;
  private int readerMark;
  private int writerMark;

  ByteBuf(ByteBufAllocator allocator, Storage storage, int writerIndex) {
    super(storage, 0, WHOLE, false, null, Counting.OWN);
    this.allocator = allocator;
    this.writerIndex = writerIndex;
  }

  ByteBuf(ByteBuf source, int offset, int length, boolean readOnly, Counting counting) {
    super(source.storage, offset, length, readOnly, source, counting);
    this.allocator = source.allocator;
  }

  /** The allocator that made this buffer, and that makes its copies. */
  public final ByteBufAllocator alloc() {
    return allocator;
  }

  // Indexes and capacity

  /** The index of the next byte that a {@code read} method will take. */
  public final int readerIndex() {
    return readerIndex;
  }

  /** Moves the reader index, which must stay between 0 and the writer index. */
  public ByteBuf readerIndex(int index) {
    return setIndex(index, writerIndex);
  }

  /** The index at which the next {@code write} method will append. */
  public final int writerIndex() {
    return writerIndex;
  }

  /** Moves the writer index, which must stay between the reader index and the capacity. */
  public ByteBuf writerIndex(int index) {
    return setIndex(readerIndex, index);
  }

  /** Moves both indexes at once, so that only the new pair has to be in order. */
  public ByteBuf setIndex(int readerIndex, int writerIndex) {
    Objects.checkFromToIndex(readerIndex, writerIndex, capacity());
    this.readerIndex = readerIndex;
    this.writerIndex = writerIndex;
    return this;
  }

  /** How many bytes lie between the reader index and the writer index. */
  public int readableBytes() {
    return writerIndex - readerIndex;
  }

  /** How many bytes can be appended before the buffer has to grow. */
  public final int writableBytes() {
    return capacity() - writerIndex;
  }

  /** How many bytes can be appended if the buffer grows to its maximum capacity. */
  public final int maxWritableBytes() {
    return maxCapacity() - writerIndex;
  }

  /** Whether there is at least one byte to read. */
  public boolean isReadable() {
    return writerIndex > readerIndex;
  }

  /** Whether there are at least {@code size} bytes to read. */
  public final boolean isReadable(int size) {
    return readableBytes() >= size;
  }

  /** Whether a byte can be appended without growing. False for a read-only view. */
  public final boolean isWritable() {
    return isWritable(1);
  }

  /** Whether {@code size} bytes can be appended without growing. False for a read-only view. */
  public final boolean isWritable(int size) {
    return !readOnly && writableBytes() >= size;
  }

  /** Sets both indexes to 0. The bytes are not erased. */
  public ByteBuf clear() {
    return setIndex(0, 0);
  }

  /** Remembers the reader index for {@link #resetReaderIndex}. */
  public ByteBuf markReaderIndex() {
    readerMark = readerIndex;
    return this;
  }

  /** Moves the reader index back to the last {@link #markReaderIndex mark}. */
  public ByteBuf resetReaderIndex() {
    return readerIndex(readerMark);
  }

  /** Remembers the writer index for {@link #resetWriterIndex}. */
  public ByteBuf markWriterIndex() {
    writerMark = writerIndex;
    return this;
  }

  /** Moves the writer index back to the last {@link #markWriterIndex mark}. */
  public ByteBuf resetWriterIndex() {
    return writerIndex(writerMark);
  }

  /** Advances the reader index over {@code length} bytes, which must be readable. */
  public ByteBuf skipBytes(int length) {
    toRead(length);
    return this;
  }

  /**
   * Moves the readable bytes to index 0, and the indexes and marks with them, to make room for
   * writing. Slices of this buffer then show different bytes.
   */
  public ByteBuf discardReadBytes() {
    checkMutable();
    if (readerIndex > 0) setBytes(0, this, readerIndex, readableBytes());
    shiftIndexesDown(readerIndex);
    return this;
  }

  /**
   * Calls {@link #discardReadBytes} only if that is cheap: when nothing is readable, or half the
   * capacity has been read.
   */
  public ByteBuf discardSomeReadBytes() {
    return !isReadable() || readerIndex >= capacity() / 2 ? discardReadBytes() : this;
  }

  final void shiftIndexesDown(int count) {
    readerIndex -= count;
    writerIndex -= count;
    readerMark = Math.max(0, readerMark - count);
    writerMark = Math.max(0, writerMark - count);
  }

  final void clampIndexes() {
    writerIndex = Math.min(writerIndex, capacity());
    readerIndex = Math.min(readerIndex, writerIndex);
  }

  /**
   * Resizes the buffer: it grows with zeros, or loses its end. An index past the new end moves back
   * to it.
   *
   * @throws UnsupportedOperationException for a slice
   * @throws IllegalArgumentException if the size is negative or over the maximum capacity
   */
  public ByteBuf capacity(int newCapacity) {
    checkMutable();
    if (length != WHOLE) throw new UnsupportedOperationException("A slice cannot be resized");
    storage.resize(Checks.between(newCapacity, 0, maxCapacity(), "newCapacity"));
    clampIndexes();
    return this;
  }

  /**
   * Grows the buffer, if necessary, so that {@code size} more bytes fit.
   *
   * @throws IndexOutOfBoundsException if that would pass the maximum capacity
   */
  public ByteBuf ensureWritable(int size) {
    checkMutable();
    if (Checks.notNegative(size, "minWritableBytes") > writableBytes()) grow(size);
    return this;
  }

  /**
   * Like {@link #ensureWritable(int)}, with a status instead of an exception: 0 if there was room,
   * 2 if it grew enough, 1 if it cannot, and 3 if {@code force} grew it to a maximum that is too
   * small.
   */
  public final int ensureWritable(int size, boolean force) {
    if (isWritable(Checks.notNegative(size, "minWritableBytes"))) return 0;
    if (readOnly) return 1;
    if (size <= maxWritableBytes()) {
      ensureWritable(size);
      return 2;
    }
    if (!force || capacity() == maxCapacity()) return 1;
    capacity(maxCapacity());
    return 3;
  }

  private void grow(int size) {
    if (size > maxWritableBytes()) {
      throw new IndexOutOfBoundsException(
          "Writing " + size + " bytes exceeds maxCapacity " + maxCapacity() + " of " + this);
    }
    storage.resize(allocator.calculateNewCapacity(writerIndex + size, maxCapacity()));
  }

  void checkReadable(int size) {
    checkLive();
    if (Checks.notNegative(size, "length") > readableBytes()) {
      throw new IndexOutOfBoundsException(
          "Reading " + size + " bytes exceeds what is readable in " + this);
    }
  }

  /** Consumes bytes, and says where in the storage they are. */
  private int toRead(int size) {
    checkReadable(size);
    readerIndex += size;
    return offset + readerIndex - size;
  }

  /** Appends room, and says where in the storage it is. */
  private int toWrite(int size) {
    ensureWritable(size);
    writerIndex += size;
    return offset + writerIndex - size;
  }

  // Numbers

  /** Returns whether the byte at {@code index} is other than zero. No index moves. */
  public final boolean getBoolean(int index) {
    return getByte(index) != 0;
  }

  /** Returns a signed byte at {@code index}. No index moves. */
  public final byte getByte(int index) {
    return storage.getByte(toGet(index, 1));
  }

  /** Returns an unsigned byte at {@code index}. No index moves. */
  public final short getUnsignedByte(int index) {
    return (short) (getByte(index) & 0xff);
  }

  /** Returns a signed 16-bit integer, big-endian, at {@code index}. No index moves. */
  public final short getShort(int index) {
    return storage.getShort(toGet(index, 2));
  }

  /** Returns a signed 16-bit integer, little-endian, at {@code index}. No index moves. */
  public final short getShortLE(int index) {
    return Short.reverseBytes(getShort(index));
  }

  /** Returns an unsigned 16-bit integer, big-endian, at {@code index}. No index moves. */
  public final int getUnsignedShort(int index) {
    return getShort(index) & 0xffff;
  }

  /** Returns an unsigned 16-bit integer, little-endian, at {@code index}. No index moves. */
  public final int getUnsignedShortLE(int index) {
    return getShortLE(index) & 0xffff;
  }

  /** Returns a signed 24-bit integer, big-endian, at {@code index}. No index moves. */
  public final int getMedium(int index) {
    return loadMedium(toGet(index, 3));
  }

  /** Returns a signed 24-bit integer, little-endian, at {@code index}. No index moves. */
  public final int getMediumLE(int index) {
    return reverseMedium(getMedium(index));
  }

  /** Returns an unsigned 24-bit integer, big-endian, at {@code index}. No index moves. */
  public final int getUnsignedMedium(int index) {
    return getMedium(index) & 0xff_ffff;
  }

  /** Returns an unsigned 24-bit integer, little-endian, at {@code index}. No index moves. */
  public final int getUnsignedMediumLE(int index) {
    return getMediumLE(index) & 0xff_ffff;
  }

  /** Returns a signed 32-bit integer, big-endian, at {@code index}. No index moves. */
  public final int getInt(int index) {
    return storage.getInt(toGet(index, 4));
  }

  /** Returns a signed 32-bit integer, little-endian, at {@code index}. No index moves. */
  public final int getIntLE(int index) {
    return Integer.reverseBytes(getInt(index));
  }

  /** Returns an unsigned 32-bit integer, big-endian, at {@code index}. No index moves. */
  public final long getUnsignedInt(int index) {
    return getInt(index) & 0xffff_ffffL;
  }

  /** Returns an unsigned 32-bit integer, little-endian, at {@code index}. No index moves. */
  public final long getUnsignedIntLE(int index) {
    return getIntLE(index) & 0xffff_ffffL;
  }

  /** Returns a signed 64-bit integer, big-endian, at {@code index}. No index moves. */
  public final long getLong(int index) {
    return storage.getLong(toGet(index, 8));
  }

  /** Returns a signed 64-bit integer, little-endian, at {@code index}. No index moves. */
  public final long getLongLE(int index) {
    return Long.reverseBytes(getLong(index));
  }

  /** Returns a UTF-16 code unit, big-endian, at {@code index}. No index moves. */
  public final char getChar(int index) {
    return (char) getShort(index);
  }

  /** Returns a 32-bit float, big-endian, at {@code index}. No index moves. */
  public final float getFloat(int index) {
    return Float.intBitsToFloat(getInt(index));
  }

  /** Returns a 64-bit float, big-endian, at {@code index}. No index moves. */
  public final double getDouble(int index) {
    return Double.longBitsToDouble(getLong(index));
  }

  /** Returns a 32-bit float, little-endian, at {@code index}. No index moves. */
  public final float getFloatLE(int index) {
    return Float.intBitsToFloat(getIntLE(index));
  }

  /** Returns a 64-bit float, little-endian, at {@code index}. No index moves. */
  public final double getDoubleLE(int index) {
    return Double.longBitsToDouble(getLongLE(index));
  }

  /** Stores one byte, 1 or 0, at {@code index}. No index moves. */
  public ByteBuf setBoolean(int index, boolean value) {
    return setByte(index, value ? 1 : 0);
  }

  /** Stores the low 8 bits at {@code index}. No index moves. */
  public ByteBuf setByte(int index, int value) {
    storage.setByte(toSet(index, 1), (byte) value);
    return this;
  }

  /** Stores the low 16 bits, big-endian, at {@code index}. No index moves. */
  public ByteBuf setShort(int index, int value) {
    storage.setShort(toSet(index, 2), (short) value);
    return this;
  }

  /** Stores the low 16 bits, little-endian, at {@code index}. No index moves. */
  public ByteBuf setShortLE(int index, int value) {
    return setShort(index, Short.reverseBytes((short) value));
  }

  /** Stores the low 24 bits, big-endian, at {@code index}. No index moves. */
  public ByteBuf setMedium(int index, int value) {
    storeMedium(toSet(index, 3), value);
    return this;
  }

  /** Stores the low 24 bits, little-endian, at {@code index}. No index moves. */
  public ByteBuf setMediumLE(int index, int value) {
    return setMedium(index, reverseMedium(value));
  }

  /** Stores 4 bytes, big-endian, at {@code index}. No index moves. */
  public ByteBuf setInt(int index, int value) {
    storage.setInt(toSet(index, 4), value);
    return this;
  }

  /** Stores 4 bytes, little-endian, at {@code index}. No index moves. */
  public ByteBuf setIntLE(int index, int value) {
    return setInt(index, Integer.reverseBytes(value));
  }

  /** Stores 8 bytes, big-endian, at {@code index}. No index moves. */
  public ByteBuf setLong(int index, long value) {
    storage.setLong(toSet(index, 8), value);
    return this;
  }

  /** Stores 8 bytes, little-endian, at {@code index}. No index moves. */
  public ByteBuf setLongLE(int index, long value) {
    return setLong(index, Long.reverseBytes(value));
  }

  /** Stores the low 16 bits, big-endian, at {@code index}. No index moves. */
  public ByteBuf setChar(int index, int value) {
    return setShort(index, value);
  }

  /** Stores 4 bytes, big-endian, at {@code index}. No index moves. */
  public ByteBuf setFloat(int index, float value) {
    return setInt(index, Float.floatToRawIntBits(value));
  }

  /** Stores 8 bytes, big-endian, at {@code index}. No index moves. */
  public ByteBuf setDouble(int index, double value) {
    return setLong(index, Double.doubleToRawLongBits(value));
  }

  /** Stores 4 bytes, little-endian, at {@code index}. No index moves. */
  public ByteBuf setFloatLE(int index, float value) {
    return setIntLE(index, Float.floatToRawIntBits(value));
  }

  /** Stores 8 bytes, little-endian, at {@code index}. No index moves. */
  public ByteBuf setDoubleLE(int index, double value) {
    return setLongLE(index, Double.doubleToRawLongBits(value));
  }

  /** Reads one byte, and returns whether it is other than zero. */
  public final boolean readBoolean() {
    return readByte() != 0;
  }

  /** Reads a signed byte, and advances the reader index by 1. */
  public final byte readByte() {
    return storage.getByte(toRead(1));
  }

  /** Reads an unsigned byte, and advances the reader index by 1. */
  public final short readUnsignedByte() {
    return (short) (readByte() & 0xff);
  }

  /** Reads a signed 16-bit integer, big-endian, and advances the reader index by 2. */
  public final short readShort() {
    return storage.getShort(toRead(2));
  }

  /** Reads a signed 16-bit integer, little-endian, and advances the reader index by 2. */
  public final short readShortLE() {
    return Short.reverseBytes(readShort());
  }

  /** Reads an unsigned 16-bit integer, big-endian, and advances the reader index by 2. */
  public final int readUnsignedShort() {
    return readShort() & 0xffff;
  }

  /** Reads an unsigned 16-bit integer, little-endian, and advances the reader index by 2. */
  public final int readUnsignedShortLE() {
    return readShortLE() & 0xffff;
  }

  /** Reads a signed 24-bit integer, big-endian, and advances the reader index by 3. */
  public final int readMedium() {
    return loadMedium(toRead(3));
  }

  /** Reads a signed 24-bit integer, little-endian, and advances the reader index by 3. */
  public final int readMediumLE() {
    return reverseMedium(readMedium());
  }

  /** Reads an unsigned 24-bit integer, big-endian, and advances the reader index by 3. */
  public final int readUnsignedMedium() {
    return readMedium() & 0xff_ffff;
  }

  /** Reads an unsigned 24-bit integer, little-endian, and advances the reader index by 3. */
  public final int readUnsignedMediumLE() {
    return readMediumLE() & 0xff_ffff;
  }

  /** Reads a signed 32-bit integer, big-endian, and advances the reader index by 4. */
  public final int readInt() {
    return storage.getInt(toRead(4));
  }

  /** Reads a signed 32-bit integer, little-endian, and advances the reader index by 4. */
  public final int readIntLE() {
    return Integer.reverseBytes(readInt());
  }

  /** Reads an unsigned 32-bit integer, big-endian, and advances the reader index by 4. */
  public final long readUnsignedInt() {
    return readInt() & 0xffff_ffffL;
  }

  /** Reads an unsigned 32-bit integer, little-endian, and advances the reader index by 4. */
  public final long readUnsignedIntLE() {
    return readIntLE() & 0xffff_ffffL;
  }

  /** Reads a signed 64-bit integer, big-endian, and advances the reader index by 8. */
  public final long readLong() {
    return storage.getLong(toRead(8));
  }

  /** Reads a signed 64-bit integer, little-endian, and advances the reader index by 8. */
  public final long readLongLE() {
    return Long.reverseBytes(readLong());
  }

  /** Reads a UTF-16 code unit, big-endian, and advances the reader index by 2. */
  public final char readChar() {
    return (char) readShort();
  }

  /** Reads a 32-bit float, big-endian, and advances the reader index by 4. */
  public final float readFloat() {
    return Float.intBitsToFloat(readInt());
  }

  /** Reads a 64-bit float, big-endian, and advances the reader index by 8. */
  public final double readDouble() {
    return Double.longBitsToDouble(readLong());
  }

  /** Reads a 32-bit float, little-endian, and advances the reader index by 4. */
  public final float readFloatLE() {
    return Float.intBitsToFloat(readIntLE());
  }

  /** Reads a 64-bit float, little-endian, and advances the reader index by 8. */
  public final double readDoubleLE() {
    return Double.longBitsToDouble(readLongLE());
  }

  /** Appends one byte, 1 or 0, and grows the buffer if necessary. */
  public ByteBuf writeBoolean(boolean value) {
    return writeByte(value ? 1 : 0);
  }

  /** Appends the low 8 bits and grows the buffer if necessary. */
  public ByteBuf writeByte(int value) {
    storage.setByte(toWrite(1), (byte) value);
    return this;
  }

  /** Appends the low 16 bits, big-endian, and grows the buffer if necessary. */
  public ByteBuf writeShort(int value) {
    storage.setShort(toWrite(2), (short) value);
    return this;
  }

  /** Appends the low 16 bits, little-endian, and grows the buffer if necessary. */
  public ByteBuf writeShortLE(int value) {
    return writeShort(Short.reverseBytes((short) value));
  }

  /** Appends the low 24 bits, big-endian, and grows the buffer if necessary. */
  public ByteBuf writeMedium(int value) {
    storeMedium(toWrite(3), value);
    return this;
  }

  /** Appends the low 24 bits, little-endian, and grows the buffer if necessary. */
  public ByteBuf writeMediumLE(int value) {
    return writeMedium(reverseMedium(value));
  }

  /** Appends 4 bytes, big-endian, and grows the buffer if necessary. */
  public ByteBuf writeInt(int value) {
    storage.setInt(toWrite(4), value);
    return this;
  }

  /** Appends 4 bytes, little-endian, and grows the buffer if necessary. */
  public ByteBuf writeIntLE(int value) {
    return writeInt(Integer.reverseBytes(value));
  }

  /** Appends 8 bytes, big-endian, and grows the buffer if necessary. */
  public ByteBuf writeLong(long value) {
    storage.setLong(toWrite(8), value);
    return this;
  }

  /** Appends 8 bytes, little-endian, and grows the buffer if necessary. */
  public ByteBuf writeLongLE(long value) {
    return writeLong(Long.reverseBytes(value));
  }

  /** Appends the low 16 bits, big-endian, and grows the buffer if necessary. */
  public ByteBuf writeChar(int value) {
    return writeShort(value);
  }

  /** Appends 4 bytes, big-endian, and grows the buffer if necessary. */
  public ByteBuf writeFloat(float value) {
    return writeInt(Float.floatToRawIntBits(value));
  }

  /** Appends 8 bytes, big-endian, and grows the buffer if necessary. */
  public ByteBuf writeDouble(double value) {
    return writeLong(Double.doubleToRawLongBits(value));
  }

  /** Appends 4 bytes, little-endian, and grows the buffer if necessary. */
  public ByteBuf writeFloatLE(float value) {
    return writeIntLE(Float.floatToRawIntBits(value));
  }

  /** Appends 8 bytes, little-endian, and grows the buffer if necessary. */
  public ByteBuf writeDoubleLE(double value) {
    return writeLongLE(Double.doubleToRawLongBits(value));
  }

  private int loadMedium(int at) {
    return storage.getShort(at) << 8 | (storage.getByte(at + 2) & 0xff);
  }

  private void storeMedium(int at, int value) {
    storage.setShort(at, (short) (value >> 8));
    storage.setByte(at + 2, (byte) value);
  }

  private static int reverseMedium(int value) {
    return Integer.reverseBytes(value) >> 8;
  }

  // Bulk transfers. The other buffer's index or position moves unless an index in it is given.

  /** Fills the array with the bytes from {@code index} on. No index moves. */
  public ByteBuf getBytes(int index, byte[] target) {
    return getBytes(index, target, 0, target.length);
  }

  /** Copies {@code length} bytes from {@code index} into the array. No index moves. */
  public ByteBuf getBytes(int index, byte[] target, int targetIndex, int length) {
    storage.get(toGet(index, length), target, targetIndex, length);
    return this;
  }

  /**
   * Fills what remains of the target with the bytes from {@code index} on, and advances its
   * position.
   */
  public ByteBuf getBytes(int index, ByteBuffer target) {
    storage.get(toGet(index, target.remaining()), target, target.position(), target.remaining());
    target.position(target.limit());
    return this;
  }

  /** Fills the target's writable bytes from {@code index} on, and advances its writer index. */
  public ByteBuf getBytes(int index, ByteBuf target) {
    return getBytes(index, target, target.writableBytes());
  }

  /** Copies {@code length} bytes to the target, and advances its writer index. It does not grow. */
  public ByteBuf getBytes(int index, ByteBuf target, int length) {
    getBytes(index, target, target.writerIndex, length);
    target.writerIndex += length;
    return this;
  }

  /** Copies {@code length} bytes to {@code targetIndex}. No index of either buffer moves. */
  public ByteBuf getBytes(int index, ByteBuf target, int targetIndex, int length) {
    storage.get(toGet(index, length), target.storage, target.toSet(targetIndex, length), length);
    return this;
  }

  /**
   * Writes {@code length} bytes from {@code index} to the stream, which may block. No index moves.
   */
  public ByteBuf getBytes(int index, OutputStream out, int length) throws IOException {
    ByteStreams.write(this, index, length, out);
    return this;
  }

  /**
   * Offers a range to the channel in one write, and returns how many bytes it took. No index moves.
   */
  public final int getBytes(int index, GatheringByteChannel out, int length) throws IOException {
    return (int) out.write(nioBuffers(index, length));
  }

  /**
   * Writes a range to the file at {@code position}, and returns how many bytes it took. No index
   * moves, nor the file's own position.
   */
  public final int getBytes(int index, FileChannel out, long position, int length)
      throws IOException {
    return ByteStreams.transfer(nioBuffers(index, length), position, out::write);
  }

  final byte[] copyOut(int index, int length) {
    int at = toGet(index, length);
    byte[] bytes = new byte[length];
    storage.get(at, bytes, 0, length);
    return bytes;
  }

  /** Copies the whole array to {@code index}. No index moves. */
  public ByteBuf setBytes(int index, byte[] source) {
    return setBytes(index, source, 0, source.length);
  }

  /** Copies part of the array to {@code index}. No index moves. */
  public ByteBuf setBytes(int index, byte[] source, int sourceIndex, int length) {
    storage.set(toSet(index, length), source, sourceIndex, length);
    return this;
  }

  /** Copies what remains of the source to {@code index}, and advances the source's position. */
  public ByteBuf setBytes(int index, ByteBuffer source) {
    storage.set(toSet(index, source.remaining()), source, source.position(), source.remaining());
    source.position(source.limit());
    return this;
  }

  /** Reads all of the source's readable bytes into this buffer at {@code index}. */
  public ByteBuf setBytes(int index, ByteBuf source) {
    return setBytes(index, source, source.readableBytes());
  }

  /** Reads {@code length} bytes from the source into this buffer at {@code index}. */
  public ByteBuf setBytes(int index, ByteBuf source, int length) {
    source.readBytes(this, index, length);
    return this;
  }

  /** Copies a range of the source to {@code index}. No index of either buffer moves. */
  public ByteBuf setBytes(int index, ByteBuf source, int sourceIndex, int length) {
    source.getBytes(sourceIndex, this, index, length);
    return this;
  }

  /**
   * Reads the stream once, for up to {@code length} bytes, and stores them at {@code index}.
   * Returns how many came, or -1 at the end of the stream.
   */
  public final int setBytes(int index, InputStream in, int length) throws IOException {
    return ByteStreams.read(this, index, length, in);
  }

  /**
   * Reads the channel once, for up to {@code length} bytes, and stores them at {@code index}.
   * Returns how many came, or -1 at the end of the input.
   */
  public final int setBytes(int index, ScatteringByteChannel in, int length) throws IOException {
    return (int) in.read(storage.export(toSet(index, length), length));
  }

  /**
   * Stores up to {@code length} bytes of the file, from {@code position}, at {@code index}. Returns
   * how many came, or -1 at the end of the file.
   */
  public final int setBytes(int index, FileChannel in, long position, int length)
      throws IOException {
    return ByteStreams.transfer(storage.export(toSet(index, length), length), position, in::read);
  }

  /** Fills a range with zeros. No index moves. */
  public ByteBuf setZero(int index, int length) {
    int at = toSet(index, length);
    storage.wipe(at, at + length);
    return this;
  }

  /**
   * Reads {@code length} bytes into a new buffer, which the caller must release. {@link
   * #readRetainedSlice} avoids the copy.
   */
  public final ByteBuf readBytes(int length) {
    checkReadable(length);
    return length == 0 ? Unpooled.EMPTY_BUFFER : allocator.buffer(length).writeBytes(this, length);
  }

  /** Reads exactly enough bytes to fill the array. */
  public ByteBuf readBytes(byte[] target) {
    return readBytes(target, 0, target.length);
  }

  /** Reads exactly {@code length} bytes into the array, from {@code targetIndex} on. */
  public ByteBuf readBytes(byte[] target, int targetIndex, int length) {
    Objects.checkFromIndexSize(targetIndex, length, target.length);
    storage.get(toRead(length), target, targetIndex, length);
    return this;
  }

  /** Reads exactly enough bytes to fill what remains of the target, and advances its position. */
  public ByteBuf readBytes(ByteBuffer target) {
    int length = target.remaining();
    checkReadable(length);
    return getBytes(readerIndex, target).skipBytes(length);
  }

  /**
   * Reads exactly enough bytes to fill the target's writable bytes, and advances its writer index.
   */
  public ByteBuf readBytes(ByteBuf target) {
    return readBytes(target, target.writableBytes());
  }

  /**
   * Reads {@code length} bytes into the target, and advances its writer index. It does not grow.
   */
  public ByteBuf readBytes(ByteBuf target, int length) {
    checkReadable(length);
    return getBytes(readerIndex, target, length).skipBytes(length);
  }

  /**
   * Reads {@code length} bytes into the target at {@code targetIndex}. The target's indexes stay.
   */
  public ByteBuf readBytes(ByteBuf target, int targetIndex, int length) {
    checkReadable(length);
    return getBytes(readerIndex, target, targetIndex, length).skipBytes(length);
  }

  /** Reads {@code length} bytes and writes them to the stream, which may block. */
  public ByteBuf readBytes(OutputStream out, int length) throws IOException {
    checkReadable(length);
    return getBytes(readerIndex, out, length).skipBytes(length);
  }

  /**
   * Offers {@code length} bytes to the channel, and advances by the number it took, which is
   * returned.
   */
  public final int readBytes(GatheringByteChannel out, int length) throws IOException {
    checkReadable(length);
    int count = getBytes(readerIndex, out, length);
    readerIndex += count;
    return count;
  }

  /**
   * Writes up to {@code length} bytes to the file at {@code position}, and advances by the number
   * written, which is returned.
   */
  public final int readBytes(FileChannel out, long position, int length) throws IOException {
    checkReadable(length);
    int count = getBytes(readerIndex, out, position, length);
    readerIndex += count;
    return count;
  }

  /** Appends a copy of the array, and grows the buffer if necessary. */
  public ByteBuf writeBytes(byte[] source) {
    return writeBytes(source, 0, source.length);
  }

  /** Appends a copy of part of the array, and grows the buffer if necessary. */
  public ByteBuf writeBytes(byte[] source, int sourceIndex, int length) {
    Objects.checkFromIndexSize(sourceIndex, length, source.length);
    storage.set(toWrite(length), source, sourceIndex, length);
    return this;
  }

  /** Appends what remains of the source, and advances the source's position. */
  public ByteBuf writeBytes(ByteBuffer source) {
    return setBytes(toWrite(source.remaining()) - offset, source);
  }

  /** Appends the source's readable bytes, and advances its reader index. It is not released. */
  public ByteBuf writeBytes(ByteBuf source) {
    return writeBytes(source, source.readableBytes());
  }

  /**
   * Appends {@code length} bytes of the source, and advances its reader index. It is not released.
   */
  public ByteBuf writeBytes(ByteBuf source, int length) {
    source.checkReadable(length);
    writeBytes(source, source.readerIndex, length);
    source.readerIndex += length;
    return this;
  }

  /** Appends a range of the source, whose indexes stay. It is not released. */
  public ByteBuf writeBytes(ByteBuf source, int sourceIndex, int length) {
    source.storage.get(source.toGet(sourceIndex, length), storage, toWrite(length), length);
    return this;
  }

  /**
   * Makes room for {@code length} bytes, and appends what one read of the stream brings. Returns
   * how many came, or -1 at the end of the stream.
   */
  public final int writeBytes(InputStream in, int length) throws IOException {
    return wrote(ensureWritable(length).setBytes(writerIndex, in, length));
  }

  /**
   * Makes room for {@code length} bytes, and appends what one read of the channel brings. Returns
   * how many came, or -1 at the end of the input.
   */
  public final int writeBytes(ScatteringByteChannel in, int length) throws IOException {
    return wrote(ensureWritable(length).setBytes(writerIndex, in, length));
  }

  /**
   * Appends up to {@code length} bytes of the file, from {@code position}. Returns how many came,
   * or -1 at the end of the file.
   */
  public final int writeBytes(FileChannel in, long position, int length) throws IOException {
    return wrote(ensureWritable(length).setBytes(writerIndex, in, position, length));
  }

  private int wrote(int count) {
    writerIndex += Math.max(0, count);
    return count;
  }

  /** Appends {@code length} zeros, and grows the buffer if necessary. */
  public ByteBuf writeZero(int length) {
    return setZero(toWrite(length) - offset, length);
  }

  // Text. What cannot be decoded or encoded is replaced, as in String.

  /** Decodes the readable bytes, and replaces any that are malformed. No index moves. */
  public final String toString(Charset charset) {
    return toString(readerIndex, readableBytes(), charset);
  }

  /** Decodes a range, and replaces any bytes that are malformed. No index moves. */
  public final String toString(int index, int length, Charset charset) {
    return new String(copyOut(index, length), charset);
  }

  /** Decodes a range, and replaces any bytes that are malformed. No index moves. */
  public final CharSequence getCharSequence(int index, int length, Charset charset) {
    return toString(index, length, charset);
  }

  /** Reads {@code length} bytes (not characters) as text, and replaces any that are malformed. */
  public final CharSequence readCharSequence(int length, Charset charset) {
    return readString(length, charset);
  }

  /** Reads {@code length} bytes (not characters) as text, and replaces any that are malformed. */
  public final String readString(int length, Charset charset) {
    return toString(toRead(length) - offset, length, charset);
  }

  /** Encodes the text at {@code index}, and returns the number of bytes. No index moves. */
  public final int setCharSequence(int index, CharSequence text, Charset charset) {
    byte[] bytes = text.toString().getBytes(charset);
    setBytes(index, bytes);
    return bytes.length;
  }

  /** Appends the encoded text, with no length or terminator, and returns the number of bytes. */
  public final int writeCharSequence(CharSequence text, Charset charset) {
    byte[] bytes = text.toString().getBytes(charset);
    writeBytes(bytes);
    return bytes.length;
  }

  // Search. Each returns -1 if it finds nothing.

  /**
   * Returns the index of a byte, or -1. It searches {@code [from, to)} forwards or, if {@code from
   * > to}, {@code [to, from)} backwards.
   */
  public int indexOf(int from, int to, byte value) {
    if (from > to)
      return forEachByteDesc(to, Math.min(from, capacity()) - to, each -> each != value);
    int start = Math.max(from, 0);
    return start >= to ? -1 : ByteSearch.first(this, start, to - start, value);
  }

  /** How many readable bytes come before the first {@code value}, or -1 if there is none. */
  public int bytesBefore(byte value) {
    return bytesBefore(readableBytes(), value);
  }

  /** Like {@link #bytesBefore(byte)}, but looks at only the first {@code length} readable bytes. */
  public int bytesBefore(int length, byte value) {
    checkReadable(length);
    return bytesBefore(readerIndex, length, value);
  }

  /** How far from {@code index} the first {@code value} in the range is, or -1 if there is none. */
  public int bytesBefore(int index, int length, byte value) {
    int found = ByteSearch.first(this, index, length, value);
    return found < 0 ? -1 : found - index;
  }

  /** Shows the readable bytes to the processor. Returns the index where it stopped, or -1. */
  public int forEachByte(ByteProcessor processor) {
    return forEachByte(readerIndex, readableBytes(), processor);
  }

  /** Shows a range to the processor. Returns the index where it stopped, or -1. */
  public int forEachByte(int index, int length, ByteProcessor processor) {
    return ByteSearch.scan(this, index, length, true, processor);
  }

  /** Like {@link #forEachByte(ByteProcessor)}, from the last byte to the first. */
  public final int forEachByteDesc(ByteProcessor processor) {
    return forEachByteDesc(readerIndex, readableBytes(), processor);
  }

  /** Like {@link #forEachByte(int, int, ByteProcessor)}, from the last byte to the first. */
  public final int forEachByteDesc(int index, int length, ByteProcessor processor) {
    return ByteSearch.scan(this, index, length, false, processor);
  }

  // Copies and views

  /** Copies the readable bytes to a new buffer, which the caller must release. No index moves. */
  public final ByteBuf copy() {
    return copy(readerIndex, readableBytes());
  }

  /** Copies a range to a new buffer, which the caller must release. No index moves. */
  public final ByteBuf copy(int index, int length) {
    toGet(index, length);
    int max = storage.maxCapacity();
    ByteBuf copy =
        isDirect() ? allocator.directBuffer(length, max) : allocator.heapBuffer(length, max);
    try {
      return copy.writeBytes(this, index, length);
    } catch (RuntimeException partReleased) {
      copy.release();
      throw partReleased;
    }
  }

  /**
   * Returns a view of the readable bytes, which cannot grow. It shares this buffer's reference
   * count, so releasing either releases both. To keep it or pass it on, use {@link
   * #retainedSlice()}.
   */
  public final ByteBuf slice() {
    return slice(readerIndex, readableBytes());
  }

  /** Like {@link #slice()}, for a range. The view's index 0 is this buffer's {@code index}. */
  public final ByteBuf slice(int index, int length) {
    return slice(toGet(index, length), length, Counting.SHARED);
  }

  /**
   * Returns a view of the readable bytes that the caller must release, or pass on. It copies
   * nothing, and stays valid after this buffer is released. No index moves.
   */
  public final ByteBuf retainedSlice() {
    return retainedSlice(readerIndex, readableBytes());
  }

  /** Returns a view of a range that the caller must release. See {@link #retainedSlice()}. */
  public final ByteBuf retainedSlice(int index, int length) {
    return slice(toGet(index, length), length, Counting.OWN);
  }

  /**
   * Reads {@code length} bytes as a {@link #slice() slice}, which shares this buffer's reference
   * count and needs no release of its own.
   */
  public final ByteBuf readSlice(int length) {
    return slice(toRead(length), length, Counting.SHARED);
  }

  /**
   * Reads {@code length} bytes as a view that the caller must release, or pass on. This is how a
   * decoder cuts out a frame without copying it.
   */
  public final ByteBuf readRetainedSlice(int length) {
    return slice(toRead(length), length, Counting.OWN);
  }

  private ByteBuf slice(int at, int size, Counting counting) {
    ByteBuf slice = new PlainByteBuf(this, at, size, readOnly, counting);
    slice.writerIndex = size;
    return slice;
  }

  /**
   * Returns a view of the whole buffer, with indexes of its own that start where this one's are. It
   * shares the reference count, so releasing either releases both.
   */
  public final ByteBuf duplicate() {
    return duplicate(readOnly, Counting.SHARED);
  }

  /**
   * Returns a {@link #duplicate() duplicate} that the caller must release, or pass on. To write the
   * same bytes to several channels, give each one of these.
   */
  public final ByteBuf retainedDuplicate() {
    return duplicate(readOnly, Counting.OWN);
  }

  /**
   * Returns a {@link #duplicate() duplicate} that refuses changes, or this buffer if it is
   * read-only already. The two share one reference count.
   */
  public final ByteBuf asReadOnly() {
    return readOnly ? this : duplicate(true, Counting.SHARED);
  }

  /**
   * Returns the buffer that this is a view of, or null if it is not a view. For a slice or
   * duplicate of a view, that is the nearest buffer with a reference count of its own. Nothing is
   * retained.
   */
  @SuppressWarnings("ReferenceEquality")
  public @Nullable ByteBuf unwrap() {
    return this == Unpooled.EMPTY_BUFFER ? null : (ByteBuf) parent;
  }

  final ByteBuf duplicate(boolean asReadOnly, Counting counting) {
    checkLive();
    boolean guards = asReadOnly != readOnly || counting == Counting.NONE;
    ByteBuf view =
        guards && parent != null
            ? new GuardedView(this, asReadOnly, counting)
            : new PlainByteBuf(this, offset, length, asReadOnly, counting);
    view.readerMark = view.readerIndex = readerIndex;
    view.writerMark = view.writerIndex = writerIndex;
    return view;
  }

  /** How many views {@link #nioBuffers()} needs for the whole buffer. */
  public final int nioBufferCount() {
    return storage instanceof FlatStorage ? 1 : nioBuffers(0, capacity()).length;
  }

  /** Whether the bytes lie in one stretch of memory. False for any composite. */
  public final boolean isContiguous() {
    return storage instanceof FlatStorage;
  }

  /** Returns the readable bytes as a {@code ByteBuffer}. See {@link #nioBuffer(int, int)}. */
  public final ByteBuffer nioBuffer() {
    return nioBuffer(readerIndex, readableBytes());
  }

  /**
   * Returns a range as a {@code ByteBuffer} that shares its memory, or as a copy if the range spans
   * components. Do not use it after this buffer is released or resized: the memory may belong to
   * another buffer by then, and nothing checks.
   */
  public final ByteBuffer nioBuffer(int index, int length) {
    ByteBuffer[] views = nioBuffers(index, length);
    if (views.length == 1) return views[0];
    ByteBuffer copy = ByteBuffer.wrap(copyOut(index, length));
    return readOnly ? copy.asReadOnlyBuffer() : copy;
  }

  /** The same as {@link #nioBuffer(int, int)}. */
  public final ByteBuffer internalNioBuffer(int index, int length) {
    return nioBuffer(index, length);
  }

  /**
   * Returns the readable bytes as views, one for each contiguous piece, without copying. They are
   * valid only until this buffer is released or resized.
   */
  public final ByteBuffer[] nioBuffers() {
    return nioBuffers(readerIndex, readableBytes());
  }

  /** Like {@link #nioBuffers()}, for a range. */
  public final ByteBuffer[] nioBuffers(int index, int length) {
    ByteBuffer[] views = storage.export(toGet(index, length), length);
    for (int i = 0; readOnly && i < views.length; i++) views[i] = views[i].asReadOnlyBuffer();
    return views;
  }

  /**
   * Whether {@link #array} works: true for a heap buffer that is not read-only, and for a composite
   * of at most one such buffer.
   */
  public final boolean hasArray() {
    return !readOnly && storage.hasArray();
  }

  /**
   * Returns the array behind the buffer, which may be longer: see {@link #arrayOffset}. It is valid
   * only until this buffer is released or resized.
   *
   * @throws UnsupportedOperationException if the bytes are not in one array
   */
  public final byte[] array() {
    checkMutable();
    return storage.array();
  }

  /** Where in {@link #array} this buffer's index 0 is. */
  public final int arrayOffset() {
    checkMutable();
    return storage.arrayOffset() + offset;
  }

  // Reference counting and identity

  @Override
  public ByteBuf retain() {
    return retain(1);
  }

  @Override
  public ByteBuf retain(int increment) {
    addCount(increment);
    return this;
  }

  @Override
  public ByteBuf touch() {
    return touch(null);
  }

  @Override
  public ByteBuf touch(@Nullable Object hint) {
    storage.touch(offset + readerIndex, writerIndex - readerIndex, hint);
    return this;
  }

  /** Buffers are equal if their readable bytes are. */
  @Override
  public final boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof ByteBuf that
            && readableBytes() == that.readableBytes()
            && compareTo(that) == 0);
  }

  @Override
  public final int hashCode() {
    int hash = 1;
    for (int i = readerIndex; i < writerIndex; i++) hash = 31 * hash + getByte(i);
    return hash;
  }

  /** Orders by the readable bytes, taken as unsigned. */
  @Override
  public final int compareTo(ByteBuf that) {
    int common = Math.min(readableBytes(), that.readableBytes());
    int at = ByteSearch.mismatch(this, readerIndex, that, that.readerIndex, common);
    if (at < 0) return readableBytes() - that.readableBytes();
    return getUnsignedByte(readerIndex + at) - that.getUnsignedByte(that.readerIndex + at);
  }

  @Override
  public final String toString() {
    if (refCnt() == 0) return "ByteBuf(released)";
    return "ByteBuf(ridx: " + readerIndex + ", widx: " + writerIndex + ", cap: " + capacity() + ')';
  }
}
