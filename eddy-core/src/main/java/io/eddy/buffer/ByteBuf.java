package io.eddy.buffer;

import io.eddy.internal.memory.FlatStorage;
import io.eddy.internal.memory.Storage;
import io.eddy.util.ByteProcessor;
import io.eddy.util.internal.Checks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.GatheringByteChannel;
import java.nio.channels.ScatteringByteChannel;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes with a reader index and a writer index: {@code 0 <= readerIndex <= writerIndex <=
 * capacity}. The {@code read} and {@code write} methods move an index, and writing grows the buffer
 * up to {@link #maxCapacity}; {@code get} and {@code set} move nothing. Numbers are big-endian
 * unless the name ends in {@code LE}. An access out of range throws {@link
 * IndexOutOfBoundsException}. One thread at a time may use it, and its last user releases it.
 *
 * <p>A slice or duplicate shares the bytes and the reference count, and has its own indexes. A
 * <em>retained</em> one has a count of its own, and keeps the buffer alive until it is released.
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

  public final ByteBufAllocator alloc() {
    return allocator;
  }

  // Indexes and capacity

  public final int readerIndex() {
    return readerIndex;
  }

  public ByteBuf readerIndex(int index) {
    return setIndex(index, writerIndex);
  }

  public final int writerIndex() {
    return writerIndex;
  }

  public ByteBuf writerIndex(int index) {
    return setIndex(readerIndex, index);
  }

  public ByteBuf setIndex(int readerIndex, int writerIndex) {
    Objects.checkFromToIndex(readerIndex, writerIndex, capacity());
    this.readerIndex = readerIndex;
    this.writerIndex = writerIndex;
    return this;
  }

  public int readableBytes() {
    return writerIndex - readerIndex;
  }

  public final int writableBytes() {
    return capacity() - writerIndex;
  }

  public final int maxWritableBytes() {
    return maxCapacity() - writerIndex;
  }

  public boolean isReadable() {
    return writerIndex > readerIndex;
  }

  public final boolean isReadable(int size) {
    return readableBytes() >= size;
  }

  public final boolean isWritable() {
    return isWritable(1);
  }

  public final boolean isWritable(int size) {
    return !readOnly && writableBytes() >= size;
  }

  /** Sets both indexes to 0. The bytes stay. */
  public ByteBuf clear() {
    return setIndex(0, 0);
  }

  public ByteBuf markReaderIndex() {
    readerMark = readerIndex;
    return this;
  }

  public ByteBuf resetReaderIndex() {
    return readerIndex(readerMark);
  }

  public ByteBuf markWriterIndex() {
    writerMark = writerIndex;
    return this;
  }

  public ByteBuf resetWriterIndex() {
    return writerIndex(writerMark);
  }

  public ByteBuf skipBytes(int length) {
    toRead(length);
    return this;
  }

  /** Moves the readable bytes to the start. */
  public ByteBuf discardReadBytes() {
    checkMutable();
    if (readerIndex > 0) setBytes(0, this, readerIndex, readableBytes());
    shiftIndexesDown(readerIndex);
    return this;
  }

  /** Discards read bytes only if that frees at least as much as it copies. */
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

  /** Grows with zeros, or cuts off the end. A slice can do neither. */
  public ByteBuf capacity(int newCapacity) {
    checkMutable();
    if (length != WHOLE) throw new UnsupportedOperationException("A slice cannot be resized");
    storage.resize(Checks.between(newCapacity, 0, maxCapacity(), "newCapacity"));
    clampIndexes();
    return this;
  }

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

  public final boolean getBoolean(int index) {
    return getByte(index) != 0;
  }

  public final byte getByte(int index) {
    return storage.getByte(toGet(index, 1));
  }

  public final short getUnsignedByte(int index) {
    return (short) (getByte(index) & 0xff);
  }

  public final short getShort(int index) {
    return storage.getShort(toGet(index, 2));
  }

  public final short getShortLE(int index) {
    return Short.reverseBytes(getShort(index));
  }

  public final int getUnsignedShort(int index) {
    return getShort(index) & 0xffff;
  }

  public final int getUnsignedShortLE(int index) {
    return getShortLE(index) & 0xffff;
  }

  public final int getMedium(int index) {
    return loadMedium(toGet(index, 3));
  }

  public final int getMediumLE(int index) {
    return reverseMedium(getMedium(index));
  }

  public final int getUnsignedMedium(int index) {
    return getMedium(index) & 0xff_ffff;
  }

  public final int getUnsignedMediumLE(int index) {
    return getMediumLE(index) & 0xff_ffff;
  }

  public final int getInt(int index) {
    return storage.getInt(toGet(index, 4));
  }

  public final int getIntLE(int index) {
    return Integer.reverseBytes(getInt(index));
  }

  public final long getUnsignedInt(int index) {
    return getInt(index) & 0xffff_ffffL;
  }

  public final long getUnsignedIntLE(int index) {
    return getIntLE(index) & 0xffff_ffffL;
  }

  public final long getLong(int index) {
    return storage.getLong(toGet(index, 8));
  }

  public final long getLongLE(int index) {
    return Long.reverseBytes(getLong(index));
  }

  public final char getChar(int index) {
    return (char) getShort(index);
  }

  public final float getFloat(int index) {
    return Float.intBitsToFloat(getInt(index));
  }

  public final double getDouble(int index) {
    return Double.longBitsToDouble(getLong(index));
  }

  public final float getFloatLE(int index) {
    return Float.intBitsToFloat(getIntLE(index));
  }

  public final double getDoubleLE(int index) {
    return Double.longBitsToDouble(getLongLE(index));
  }

  public ByteBuf setBoolean(int index, boolean value) {
    return setByte(index, value ? 1 : 0);
  }

  public ByteBuf setByte(int index, int value) {
    storage.setByte(toSet(index, 1), (byte) value);
    return this;
  }

  public ByteBuf setShort(int index, int value) {
    storage.setShort(toSet(index, 2), (short) value);
    return this;
  }

  public ByteBuf setShortLE(int index, int value) {
    return setShort(index, Short.reverseBytes((short) value));
  }

  public ByteBuf setMedium(int index, int value) {
    storeMedium(toSet(index, 3), value);
    return this;
  }

  public ByteBuf setMediumLE(int index, int value) {
    return setMedium(index, reverseMedium(value));
  }

  public ByteBuf setInt(int index, int value) {
    storage.setInt(toSet(index, 4), value);
    return this;
  }

  public ByteBuf setIntLE(int index, int value) {
    return setInt(index, Integer.reverseBytes(value));
  }

  public ByteBuf setLong(int index, long value) {
    storage.setLong(toSet(index, 8), value);
    return this;
  }

  public ByteBuf setLongLE(int index, long value) {
    return setLong(index, Long.reverseBytes(value));
  }

  public ByteBuf setChar(int index, int value) {
    return setShort(index, value);
  }

  public ByteBuf setFloat(int index, float value) {
    return setInt(index, Float.floatToRawIntBits(value));
  }

  public ByteBuf setDouble(int index, double value) {
    return setLong(index, Double.doubleToRawLongBits(value));
  }

  public ByteBuf setFloatLE(int index, float value) {
    return setIntLE(index, Float.floatToRawIntBits(value));
  }

  public ByteBuf setDoubleLE(int index, double value) {
    return setLongLE(index, Double.doubleToRawLongBits(value));
  }

  public final boolean readBoolean() {
    return readByte() != 0;
  }

  public final byte readByte() {
    return storage.getByte(toRead(1));
  }

  public final short readUnsignedByte() {
    return (short) (readByte() & 0xff);
  }

  public final short readShort() {
    return storage.getShort(toRead(2));
  }

  public final short readShortLE() {
    return Short.reverseBytes(readShort());
  }

  public final int readUnsignedShort() {
    return readShort() & 0xffff;
  }

  public final int readUnsignedShortLE() {
    return readShortLE() & 0xffff;
  }

  public final int readMedium() {
    return loadMedium(toRead(3));
  }

  public final int readMediumLE() {
    return reverseMedium(readMedium());
  }

  public final int readUnsignedMedium() {
    return readMedium() & 0xff_ffff;
  }

  public final int readUnsignedMediumLE() {
    return readMediumLE() & 0xff_ffff;
  }

  public final int readInt() {
    return storage.getInt(toRead(4));
  }

  public final int readIntLE() {
    return Integer.reverseBytes(readInt());
  }

  public final long readUnsignedInt() {
    return readInt() & 0xffff_ffffL;
  }

  public final long readUnsignedIntLE() {
    return readIntLE() & 0xffff_ffffL;
  }

  public final long readLong() {
    return storage.getLong(toRead(8));
  }

  public final long readLongLE() {
    return Long.reverseBytes(readLong());
  }

  public final char readChar() {
    return (char) readShort();
  }

  public final float readFloat() {
    return Float.intBitsToFloat(readInt());
  }

  public final double readDouble() {
    return Double.longBitsToDouble(readLong());
  }

  public final float readFloatLE() {
    return Float.intBitsToFloat(readIntLE());
  }

  public final double readDoubleLE() {
    return Double.longBitsToDouble(readLongLE());
  }

  public ByteBuf writeBoolean(boolean value) {
    return writeByte(value ? 1 : 0);
  }

  public ByteBuf writeByte(int value) {
    storage.setByte(toWrite(1), (byte) value);
    return this;
  }

  public ByteBuf writeShort(int value) {
    storage.setShort(toWrite(2), (short) value);
    return this;
  }

  public ByteBuf writeShortLE(int value) {
    return writeShort(Short.reverseBytes((short) value));
  }

  public ByteBuf writeMedium(int value) {
    storeMedium(toWrite(3), value);
    return this;
  }

  public ByteBuf writeMediumLE(int value) {
    return writeMedium(reverseMedium(value));
  }

  public ByteBuf writeInt(int value) {
    storage.setInt(toWrite(4), value);
    return this;
  }

  public ByteBuf writeIntLE(int value) {
    return writeInt(Integer.reverseBytes(value));
  }

  public ByteBuf writeLong(long value) {
    storage.setLong(toWrite(8), value);
    return this;
  }

  public ByteBuf writeLongLE(long value) {
    return writeLong(Long.reverseBytes(value));
  }

  public ByteBuf writeChar(int value) {
    return writeShort(value);
  }

  public ByteBuf writeFloat(float value) {
    return writeInt(Float.floatToRawIntBits(value));
  }

  public ByteBuf writeDouble(double value) {
    return writeLong(Double.doubleToRawLongBits(value));
  }

  public ByteBuf writeFloatLE(float value) {
    return writeIntLE(Float.floatToRawIntBits(value));
  }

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

  public ByteBuf getBytes(int index, byte[] target) {
    return getBytes(index, target, 0, target.length);
  }

  public ByteBuf getBytes(int index, byte[] target, int targetIndex, int length) {
    storage.get(toGet(index, length), target, targetIndex, length);
    return this;
  }

  public ByteBuf getBytes(int index, ByteBuffer target) {
    storage.get(toGet(index, target.remaining()), target, target.position(), target.remaining());
    target.position(target.limit());
    return this;
  }

  public ByteBuf getBytes(int index, ByteBuf target) {
    return getBytes(index, target, target.writableBytes());
  }

  public ByteBuf getBytes(int index, ByteBuf target, int length) {
    getBytes(index, target, target.writerIndex, length);
    target.writerIndex += length;
    return this;
  }

  public ByteBuf getBytes(int index, ByteBuf target, int targetIndex, int length) {
    storage.get(toGet(index, length), target.storage, target.toSet(targetIndex, length), length);
    return this;
  }

  public ByteBuf getBytes(int index, OutputStream out, int length) throws IOException {
    ByteStreams.write(this, index, length, out);
    return this;
  }

  public final int getBytes(int index, GatheringByteChannel out, int length) throws IOException {
    return (int) out.write(nioBuffers(index, length));
  }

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

  public ByteBuf setBytes(int index, byte[] source) {
    return setBytes(index, source, 0, source.length);
  }

  public ByteBuf setBytes(int index, byte[] source, int sourceIndex, int length) {
    storage.set(toSet(index, length), source, sourceIndex, length);
    return this;
  }

  public ByteBuf setBytes(int index, ByteBuffer source) {
    storage.set(toSet(index, source.remaining()), source, source.position(), source.remaining());
    source.position(source.limit());
    return this;
  }

  public ByteBuf setBytes(int index, ByteBuf source) {
    return setBytes(index, source, source.readableBytes());
  }

  public ByteBuf setBytes(int index, ByteBuf source, int length) {
    source.readBytes(this, index, length);
    return this;
  }

  public ByteBuf setBytes(int index, ByteBuf source, int sourceIndex, int length) {
    source.getBytes(sourceIndex, this, index, length);
    return this;
  }

  /** Returns how many bytes came, or -1 at the end of the input; so do its relatives. */
  public final int setBytes(int index, InputStream in, int length) throws IOException {
    return ByteStreams.read(this, index, length, in);
  }

  public final int setBytes(int index, ScatteringByteChannel in, int length) throws IOException {
    return (int) in.read(storage.export(toSet(index, length), length));
  }

  public final int setBytes(int index, FileChannel in, long position, int length)
      throws IOException {
    return ByteStreams.transfer(storage.export(toSet(index, length), length), position, in::read);
  }

  public ByteBuf setZero(int index, int length) {
    int at = toSet(index, length);
    storage.wipe(at, at + length);
    return this;
  }

  /** Reads into a new buffer, which the caller must release. */
  public final ByteBuf readBytes(int length) {
    checkReadable(length);
    return length == 0 ? Unpooled.EMPTY_BUFFER : allocator.buffer(length).writeBytes(this, length);
  }

  public ByteBuf readBytes(byte[] target) {
    return readBytes(target, 0, target.length);
  }

  public ByteBuf readBytes(byte[] target, int targetIndex, int length) {
    Objects.checkFromIndexSize(targetIndex, length, target.length);
    storage.get(toRead(length), target, targetIndex, length);
    return this;
  }

  public ByteBuf readBytes(ByteBuffer target) {
    int length = target.remaining();
    checkReadable(length);
    return getBytes(readerIndex, target).skipBytes(length);
  }

  public ByteBuf readBytes(ByteBuf target) {
    return readBytes(target, target.writableBytes());
  }

  public ByteBuf readBytes(ByteBuf target, int length) {
    checkReadable(length);
    return getBytes(readerIndex, target, length).skipBytes(length);
  }

  public ByteBuf readBytes(ByteBuf target, int targetIndex, int length) {
    checkReadable(length);
    return getBytes(readerIndex, target, targetIndex, length).skipBytes(length);
  }

  public ByteBuf readBytes(OutputStream out, int length) throws IOException {
    checkReadable(length);
    return getBytes(readerIndex, out, length).skipBytes(length);
  }

  public final int readBytes(GatheringByteChannel out, int length) throws IOException {
    checkReadable(length);
    int count = getBytes(readerIndex, out, length);
    readerIndex += count;
    return count;
  }

  public final int readBytes(FileChannel out, long position, int length) throws IOException {
    checkReadable(length);
    int count = getBytes(readerIndex, out, position, length);
    readerIndex += count;
    return count;
  }

  public ByteBuf writeBytes(byte[] source) {
    return writeBytes(source, 0, source.length);
  }

  public ByteBuf writeBytes(byte[] source, int sourceIndex, int length) {
    Objects.checkFromIndexSize(sourceIndex, length, source.length);
    storage.set(toWrite(length), source, sourceIndex, length);
    return this;
  }

  public ByteBuf writeBytes(ByteBuffer source) {
    return setBytes(toWrite(source.remaining()) - offset, source);
  }

  public ByteBuf writeBytes(ByteBuf source) {
    return writeBytes(source, source.readableBytes());
  }

  public ByteBuf writeBytes(ByteBuf source, int length) {
    source.checkReadable(length);
    writeBytes(source, source.readerIndex, length);
    source.readerIndex += length;
    return this;
  }

  public ByteBuf writeBytes(ByteBuf source, int sourceIndex, int length) {
    source.storage.get(source.toGet(sourceIndex, length), storage, toWrite(length), length);
    return this;
  }

  public final int writeBytes(InputStream in, int length) throws IOException {
    return wrote(ensureWritable(length).setBytes(writerIndex, in, length));
  }

  public final int writeBytes(ScatteringByteChannel in, int length) throws IOException {
    return wrote(ensureWritable(length).setBytes(writerIndex, in, length));
  }

  public final int writeBytes(FileChannel in, long position, int length) throws IOException {
    return wrote(ensureWritable(length).setBytes(writerIndex, in, position, length));
  }

  private int wrote(int count) {
    writerIndex += Math.max(0, count);
    return count;
  }

  public ByteBuf writeZero(int length) {
    return setZero(toWrite(length) - offset, length);
  }

  // Text. What cannot be decoded or encoded is replaced, as in String.

  public final String toString(Charset charset) {
    return toString(readerIndex, readableBytes(), charset);
  }

  public final String toString(int index, int length, Charset charset) {
    return new String(copyOut(index, length), charset);
  }

  public final CharSequence getCharSequence(int index, int length, Charset charset) {
    return toString(index, length, charset);
  }

  public final CharSequence readCharSequence(int length, Charset charset) {
    return readString(length, charset);
  }

  public final String readString(int length, Charset charset) {
    return toString(toRead(length) - offset, length, charset);
  }

  /** Returns the number of bytes. */
  public final int setCharSequence(int index, CharSequence text, Charset charset) {
    byte[] bytes = text.toString().getBytes(charset);
    setBytes(index, bytes);
    return bytes.length;
  }

  /** Returns the number of bytes. */
  public final int writeCharSequence(CharSequence text, Charset charset) {
    byte[] bytes = text.toString().getBytes(charset);
    writeBytes(bytes);
    return bytes.length;
  }

  // Search. Each returns -1 if it finds nothing.

  /**
   * Searches {@code [from, to)} forwards or, if {@code from > to}, {@code [to, from)} backwards.
   */
  public int indexOf(int from, int to, byte value) {
    if (from > to)
      return forEachByteDesc(to, Math.min(from, capacity()) - to, each -> each != value);
    int start = Math.max(from, 0);
    return start >= to ? -1 : ByteSearch.first(this, start, to - start, value);
  }

  public int bytesBefore(byte value) {
    return bytesBefore(readableBytes(), value);
  }

  public int bytesBefore(int length, byte value) {
    checkReadable(length);
    return bytesBefore(readerIndex, length, value);
  }

  public int bytesBefore(int index, int length, byte value) {
    int found = ByteSearch.first(this, index, length, value);
    return found < 0 ? -1 : found - index;
  }

  public int forEachByte(ByteProcessor processor) {
    return forEachByte(readerIndex, readableBytes(), processor);
  }

  public int forEachByte(int index, int length, ByteProcessor processor) {
    return ByteSearch.scan(this, index, length, true, processor);
  }

  public final int forEachByteDesc(ByteProcessor processor) {
    return forEachByteDesc(readerIndex, readableBytes(), processor);
  }

  public final int forEachByteDesc(int index, int length, ByteProcessor processor) {
    return ByteSearch.scan(this, index, length, false, processor);
  }

  // Copies and views

  public final ByteBuf copy() {
    return copy(readerIndex, readableBytes());
  }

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

  public final ByteBuf slice() {
    return slice(readerIndex, readableBytes());
  }

  public final ByteBuf slice(int index, int length) {
    return slice(toGet(index, length), length, Counting.SHARED);
  }

  public final ByteBuf retainedSlice() {
    return retainedSlice(readerIndex, readableBytes());
  }

  public final ByteBuf retainedSlice(int index, int length) {
    return slice(toGet(index, length), length, Counting.OWN);
  }

  public final ByteBuf readSlice(int length) {
    return slice(toRead(length), length, Counting.SHARED);
  }

  public final ByteBuf readRetainedSlice(int length) {
    return slice(toRead(length), length, Counting.OWN);
  }

  private ByteBuf slice(int at, int size, Counting counting) {
    ByteBuf slice = new PlainByteBuf(this, at, size, readOnly, counting);
    slice.writerIndex = size;
    return slice;
  }

  public final ByteBuf duplicate() {
    return duplicate(readOnly, Counting.SHARED);
  }

  public final ByteBuf retainedDuplicate() {
    return duplicate(readOnly, Counting.OWN);
  }

  public final ByteBuf asReadOnly() {
    return readOnly ? this : duplicate(true, Counting.SHARED);
  }

  /**
   * What a read-only or unreleasable view was made of; for a slice or duplicate, the buffer whose
   * count it shares or holds; otherwise null. Nothing is retained.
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

  public final ByteBuffer nioBuffer() {
    return nioBuffer(readerIndex, readableBytes());
  }

  /**
   * A view of the range, valid only until this buffer is released or resized. If the range spans
   * components, the result is a copy.
   */
  public final ByteBuffer nioBuffer(int index, int length) {
    ByteBuffer[] views = nioBuffers(index, length);
    if (views.length == 1) return views[0];
    ByteBuffer copy = ByteBuffer.wrap(copyOut(index, length));
    return readOnly ? copy.asReadOnlyBuffer() : copy;
  }

  public final ByteBuffer internalNioBuffer(int index, int length) {
    return nioBuffer(index, length);
  }

  public final ByteBuffer[] nioBuffers() {
    return nioBuffers(readerIndex, readableBytes());
  }

  public final ByteBuffer[] nioBuffers(int index, int length) {
    ByteBuffer[] views = storage.export(toGet(index, length), length);
    for (int i = 0; readOnly && i < views.length; i++) views[i] = views[i].asReadOnlyBuffer();
    return views;
  }

  /** True of a writable heap buffer, and of a composite of at most one such. */
  public final boolean hasArray() {
    return !readOnly && storage.hasArray();
  }

  /**
   * The array behind the buffer, which may be longer: see {@link #arrayOffset}. It is valid only
   * until this buffer is released or resized.
   */
  public final byte[] array() {
    checkMutable();
    return storage.array();
  }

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
