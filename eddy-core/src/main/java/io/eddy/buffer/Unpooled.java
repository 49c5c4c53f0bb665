package io.eddy.buffer;

import io.eddy.internal.memory.FlatStorage;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;

/**
 * Makes buffers without an allocator. Any thread may call it, and the caller releases what it
 * returns or passes that on.
 *
 * {@snippet :
 * channel.writeAndFlush(Unpooled.copiedBuffer("hello\n", UTF_8));
 * ByteBuf shared = Unpooled.wrappedBuffer(new byte[] {1, 2, 3}); // no copy
 * }
 *
 * <p>A <em>wrapped</em> buffer shares the caller's memory, and takes over the caller's reference to
 * any {@link ByteBuf} that it wraps. A <em>copied</em> one shares nothing, and leaves its source as
 * it was.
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

  /** Returns an empty heap buffer, which grows as it is written. */
  public static ByteBuf buffer() {
    return ALLOCATOR.heapBuffer();
  }

  /** Returns an empty heap buffer, which grows as it is written. */
  public static ByteBuf buffer(int initialCapacity) {
    return ALLOCATOR.heapBuffer(initialCapacity);
  }

  /** Returns an empty heap buffer, which grows as it is written. */
  public static ByteBuf buffer(int initialCapacity, int maxCapacity) {
    return ALLOCATOR.heapBuffer(initialCapacity, maxCapacity);
  }

  /** Returns an empty direct buffer. Despite this class's name it is pooled, so release it. */
  public static ByteBuf directBuffer() {
    return ALLOCATOR.directBuffer();
  }

  /** Returns an empty direct buffer. Despite this class's name it is pooled, so release it. */
  public static ByteBuf directBuffer(int initialCapacity) {
    return ALLOCATOR.directBuffer(initialCapacity);
  }

  /** Returns an empty direct buffer. Despite this class's name it is pooled, so release it. */
  public static ByteBuf directBuffer(int initialCapacity, int maxCapacity) {
    return ALLOCATOR.directBuffer(initialCapacity, maxCapacity);
  }

  /** Returns an empty composite, which uses the heap when it merges or grows. */
  public static CompositeByteBuf compositeBuffer() {
    return ALLOCATOR.compositeHeapBuffer();
  }

  /** Returns an empty composite, which uses the heap when it merges or grows. */
  public static CompositeByteBuf compositeBuffer(int maxNumComponents) {
    return ALLOCATOR.compositeHeapBuffer(maxNumComponents);
  }

  /** Makes the bytes readable as a buffer, without a copy, so a change to either shows in both. */
  public static ByteBuf wrappedBuffer(byte[] array) {
    return array.length == 0 ? EMPTY_BUFFER : wrapAll(ByteBuffer.wrap(array));
  }

  /** Makes the bytes readable as a buffer, without a copy, so a change to either shows in both. */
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

  /** Takes the buffer over, and returns a slice of its readable bytes. */
  public static ByteBuf wrappedBuffer(ByteBuf buffer) {
    if (buffer.isReadable()) return buffer.slice();
    buffer.release();
    return EMPTY_BUFFER;
  }

  /** Shows all of them as one buffer, without a copy. */
  public static ByteBuf wrappedBuffer(byte[]... arrays) {
    return wrappedBuffer(
        Arrays.stream(arrays).map(Unpooled::wrappedBuffer).toArray(ByteBuf[]::new));
  }

  /** Shows all of them as one buffer, without a copy. */
  public static ByteBuf wrappedBuffer(ByteBuffer... buffers) {
    return wrappedBuffer(
        Arrays.stream(buffers).map(Unpooled::wrappedBuffer).toArray(ByteBuf[]::new));
  }

  /** Takes the buffers over, and shows their readable bytes as one buffer, without a copy. */
  public static ByteBuf wrappedBuffer(ByteBuf... buffers) {
    return wrappedBuffer(buffers.length, buffers);
  }

  /**
   * Takes the buffers over and joins them, copying only to stay within {@code maxNumComponents}.
   */
  public static ByteBuf wrappedBuffer(int maxNumComponents, ByteBuf... buffers) {
    if (buffers.length == 0) return EMPTY_BUFFER;
    if (buffers.length == 1) return wrappedBuffer(buffers[0]);
    return compositeBuffer(maxNumComponents).addComponents(true, buffers);
  }

  /** Copies the bytes to a new heap buffer, in which they are all readable. */
  public static ByteBuf copiedBuffer(byte[] array) {
    return wrappedBuffer(array.clone());
  }

  /** Copies the bytes to a new heap buffer, in which they are all readable. */
  public static ByteBuf copiedBuffer(byte[] array, int offset, int length) {
    return copiedBuffer(ByteBuffer.wrap(array, offset, length));
  }

  /** Copies the remaining bytes to a new heap buffer. No position moves. */
  public static ByteBuf copiedBuffer(ByteBuffer buffer) {
    byte[] copy = new byte[buffer.remaining()];
    buffer.get(buffer.position(), copy);
    return wrappedBuffer(copy);
  }

  /** Copies the readable bytes to a new heap buffer. No source is changed or released. */
  public static ByteBuf copiedBuffer(ByteBuf buffer) {
    return copiedBuffer(new ByteBuf[] {buffer});
  }

  /** Copies the bytes to a new heap buffer, in which they are all readable. */
  public static ByteBuf copiedBuffer(byte[]... arrays) {
    return copiedBuffer(wrappedBuffer(arrays));
  }

  /** Copies the remaining bytes to a new heap buffer. No position moves. */
  public static ByteBuf copiedBuffer(ByteBuffer... buffers) {
    return copiedBuffer(wrappedBuffer(buffers));
  }

  /** Copies the readable bytes to a new heap buffer. No source is changed or released. */
  public static ByteBuf copiedBuffer(ByteBuf... buffers) {
    int length = 0;
    for (ByteBuf each : buffers) length = Math.addExact(length, each.readableBytes());
    if (length == 0) return EMPTY_BUFFER;
    ByteBuf copy = buffer(length);
    for (ByteBuf each : buffers) copy.writeBytes(each, each.readerIndex(), each.readableBytes());
    return copy;
  }

  /** Encodes the text into a new heap buffer, and replaces what the charset cannot express. */
  public static ByteBuf copiedBuffer(CharSequence text, Charset charset) {
    ByteBuffer bytes = ByteBuffer.wrap(text.toString().getBytes(charset));
    return new PlainByteBuf(
        ALLOCATOR, FlatStorage.over(bytes, Integer.MAX_VALUE), bytes.capacity());
  }

  /** Encodes the text into a new heap buffer, and replaces what the charset cannot express. */
  public static ByteBuf copiedBuffer(CharSequence text, int offset, int length, Charset charset) {
    return copiedBuffer(text.subSequence(offset, offset + length), charset);
  }

  /** Encodes the text into a new heap buffer, and replaces what the charset cannot express. */
  public static ByteBuf copiedBuffer(char[] text, Charset charset) {
    return copiedBuffer(new String(text), charset);
  }

  /** Returns a new heap buffer that holds the argument, big-endian. */
  public static ByteBuf copyShort(int value) {
    return buffer(Short.BYTES).writeShort(value);
  }

  /** Returns a new heap buffer that holds the argument, big-endian. */
  public static ByteBuf copyInt(int value) {
    return buffer(Integer.BYTES).writeInt(value);
  }

  /** Returns a new heap buffer that holds the argument, big-endian. */
  public static ByteBuf copyLong(long value) {
    return buffer(Long.BYTES).writeLong(value);
  }

  public static ByteBuf copyBoolean(boolean value) {
    return buffer(1).writeBoolean(value);
  }

  /** Returns a new heap buffer that holds the argument, big-endian. */
  public static ByteBuf copyMedium(int value) {
    return buffer(3).writeMedium(value);
  }

  /** Returns a new heap buffer that holds the argument, big-endian. */
  public static ByteBuf copyFloat(float value) {
    return buffer(Float.BYTES).writeFloat(value);
  }

  /** Returns a new heap buffer that holds the argument, big-endian. */
  public static ByteBuf copyDouble(double value) {
    return buffer(Double.BYTES).writeDouble(value);
  }

  /** Returns a new heap buffer that holds the argument, big-endian. */
  public static ByteBuf copyShort(int... values) {
    ByteBuf copy = buffer(Math.multiplyExact(values.length, Short.BYTES));
    for (int value : values) copy.writeShort(value);
    return copy;
  }

  /** Returns a new heap buffer that holds the argument, big-endian. */
  public static ByteBuf copyInt(int... values) {
    ByteBuf copy = buffer(Math.multiplyExact(values.length, Integer.BYTES));
    for (int value : values) copy.writeInt(value);
    return copy;
  }

  /** Returns a new heap buffer that holds the argument, big-endian. */
  public static ByteBuf copyLong(long... values) {
    ByteBuf copy = buffer(Math.multiplyExact(values.length, Long.BYTES));
    for (long value : values) copy.writeLong(value);
    return copy;
  }

  /**
   * Returns a view that ignores retain and release, as do its own views. Use it for a constant, and
   * write a {@link ByteBuf#duplicate duplicate} of it each time.
   */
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
