package io.eddy.buffer;

import io.eddy.internal.memory.FlatStorage;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;

/**
 * Makes buffers without an allocator. A wrapped buffer shares the caller's memory, and takes over
 * the count of any {@link ByteBuf} that it wraps; a copied one shares nothing. Any thread may call
 * it, and the caller owns what it returns.
 */
public final class Unpooled {
  private static final ByteBufAllocator ALLOCATOR = UnpooledByteBufAllocator.DEFAULT;

  /** Has no capacity, and ignores retain and release. */
  public static final ByteBuf EMPTY_BUFFER = newEmptyBuffer();

  private Unpooled() {}

  /** The bridge replaces it, to give the buffer a class of its own. */
  private static ByteBuf newEmptyBuffer() {
    return unreleasableBuffer(ALLOCATOR.heapBuffer(0, 0));
  }

  public static ByteBuf buffer() {
    return ALLOCATOR.heapBuffer();
  }

  public static ByteBuf buffer(int initialCapacity) {
    return ALLOCATOR.heapBuffer(initialCapacity);
  }

  public static ByteBuf buffer(int initialCapacity, int maxCapacity) {
    return ALLOCATOR.heapBuffer(initialCapacity, maxCapacity);
  }

  public static ByteBuf directBuffer() {
    return ALLOCATOR.directBuffer();
  }

  public static ByteBuf directBuffer(int initialCapacity) {
    return ALLOCATOR.directBuffer(initialCapacity);
  }

  public static ByteBuf directBuffer(int initialCapacity, int maxCapacity) {
    return ALLOCATOR.directBuffer(initialCapacity, maxCapacity);
  }

  public static CompositeByteBuf compositeBuffer() {
    return ALLOCATOR.compositeHeapBuffer();
  }

  public static CompositeByteBuf compositeBuffer(int maxNumComponents) {
    return ALLOCATOR.compositeHeapBuffer(maxNumComponents);
  }

  public static ByteBuf wrappedBuffer(byte[] array) {
    return array.length == 0 ? EMPTY_BUFFER : wrapAll(ByteBuffer.wrap(array));
  }

  public static ByteBuf wrappedBuffer(byte[] array, int offset, int length) {
    return wrappedBuffer(ByteBuffer.wrap(array, offset, length));
  }

  /** Wraps the remaining bytes. The result is big-endian whatever the buffer's order. */
  public static ByteBuf wrappedBuffer(ByteBuffer buffer) {
    if (!buffer.hasRemaining()) return EMPTY_BUFFER;
    ByteBuf wrapped = wrapAll(buffer.slice());
    return buffer.isReadOnly() ? wrapped.asReadOnly() : wrapped;
  }

  private static ByteBuf wrapAll(ByteBuffer bytes) {
    return new PlainByteBuf(ALLOCATOR, FlatStorage.wrapping(bytes), bytes.capacity());
  }

  public static ByteBuf wrappedBuffer(ByteBuf buffer) {
    if (buffer.isReadable()) return buffer.slice();
    buffer.release();
    return EMPTY_BUFFER;
  }

  public static ByteBuf wrappedBuffer(byte[]... arrays) {
    return wrappedBuffer(
        Arrays.stream(arrays).map(Unpooled::wrappedBuffer).toArray(ByteBuf[]::new));
  }

  public static ByteBuf wrappedBuffer(ByteBuffer... buffers) {
    return wrappedBuffer(
        Arrays.stream(buffers).map(Unpooled::wrappedBuffer).toArray(ByteBuf[]::new));
  }

  public static ByteBuf wrappedBuffer(ByteBuf... buffers) {
    return wrappedBuffer(buffers.length, buffers);
  }

  public static ByteBuf wrappedBuffer(int maxNumComponents, ByteBuf... buffers) {
    if (buffers.length == 0) return EMPTY_BUFFER;
    if (buffers.length == 1) return wrappedBuffer(buffers[0]);
    return compositeBuffer(maxNumComponents).addComponents(true, buffers);
  }

  public static ByteBuf copiedBuffer(byte[] array) {
    return wrappedBuffer(array.clone());
  }

  public static ByteBuf copiedBuffer(byte[] array, int offset, int length) {
    return copiedBuffer(ByteBuffer.wrap(array, offset, length));
  }

  public static ByteBuf copiedBuffer(ByteBuffer buffer) {
    byte[] copy = new byte[buffer.remaining()];
    buffer.get(buffer.position(), copy);
    return wrappedBuffer(copy);
  }

  public static ByteBuf copiedBuffer(ByteBuf buffer) {
    return copiedBuffer(new ByteBuf[] {buffer});
  }

  public static ByteBuf copiedBuffer(byte[]... arrays) {
    return copiedBuffer(wrappedBuffer(arrays));
  }

  public static ByteBuf copiedBuffer(ByteBuffer... buffers) {
    return copiedBuffer(wrappedBuffer(buffers));
  }

  public static ByteBuf copiedBuffer(ByteBuf... buffers) {
    int length = 0;
    for (ByteBuf each : buffers) length = Math.addExact(length, each.readableBytes());
    if (length == 0) return EMPTY_BUFFER;
    ByteBuf copy = buffer(length);
    for (ByteBuf each : buffers) copy.writeBytes(each, each.readerIndex(), each.readableBytes());
    return copy;
  }

  public static ByteBuf copiedBuffer(CharSequence text, Charset charset) {
    ByteBuffer bytes = ByteBuffer.wrap(text.toString().getBytes(charset));
    return new PlainByteBuf(
        ALLOCATOR, FlatStorage.over(bytes, Integer.MAX_VALUE), bytes.capacity());
  }

  public static ByteBuf copiedBuffer(CharSequence text, int offset, int length, Charset charset) {
    return copiedBuffer(text.subSequence(offset, offset + length), charset);
  }

  public static ByteBuf copiedBuffer(char[] text, Charset charset) {
    return copiedBuffer(new String(text), charset);
  }

  public static ByteBuf copyShort(int value) {
    return buffer(Short.BYTES).writeShort(value);
  }

  public static ByteBuf copyInt(int value) {
    return buffer(Integer.BYTES).writeInt(value);
  }

  public static ByteBuf copyLong(long value) {
    return buffer(Long.BYTES).writeLong(value);
  }

  public static ByteBuf copyBoolean(boolean value) {
    return buffer(1).writeBoolean(value);
  }

  public static ByteBuf copyMedium(int value) {
    return buffer(3).writeMedium(value);
  }

  public static ByteBuf copyFloat(float value) {
    return buffer(Float.BYTES).writeFloat(value);
  }

  public static ByteBuf copyDouble(double value) {
    return buffer(Double.BYTES).writeDouble(value);
  }

  public static ByteBuf copyShort(int... values) {
    ByteBuf copy = buffer(Math.multiplyExact(values.length, Short.BYTES));
    for (int value : values) copy.writeShort(value);
    return copy;
  }

  public static ByteBuf copyInt(int... values) {
    ByteBuf copy = buffer(Math.multiplyExact(values.length, Integer.BYTES));
    for (int value : values) copy.writeInt(value);
    return copy;
  }

  public static ByteBuf copyLong(long... values) {
    ByteBuf copy = buffer(Math.multiplyExact(values.length, Long.BYTES));
    for (long value : values) copy.writeLong(value);
    return copy;
  }

  /** A view, for constants, that ignores retain and release. So do its own views. */
  public static ByteBuf unreleasableBuffer(ByteBuf buffer) {
    return buffer.duplicate(buffer.readOnly, Window.Counting.NONE);
  }

  /** The same as {@link ByteBuf#asReadOnly}. */
  public static ByteBuf unmodifiableBuffer(ByteBuf buffer) {
    return buffer.asReadOnly();
  }

  /** The same as {@link #wrappedUnmodifiableBuffer}. */
  public static ByteBuf unmodifiableBuffer(ByteBuf... buffers) {
    return wrappedUnmodifiableBuffer(buffers);
  }

  /** A read-only view of the buffers' readable bytes, which takes over their counts. */
  public static ByteBuf wrappedUnmodifiableBuffer(ByteBuf... buffers) {
    if (buffers.length == 0) return EMPTY_BUFFER;
    return (buffers.length == 1 ? buffers[0] : wrappedBuffer(buffers)).asReadOnly();
  }
}
