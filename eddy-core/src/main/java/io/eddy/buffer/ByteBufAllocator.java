package io.eddy.buffer;

/** Makes zeroed buffers with a count of 1, which the caller owns. Any thread may call it. */
public interface ByteBufAllocator {
  // No default method may join this interface: it would make the two classes initialize in a cycle.
  ByteBufAllocator DEFAULT = PooledByteBufAllocator.DEFAULT;

  /** A buffer of the kind that this allocator prefers. */
  ByteBuf buffer();

  ByteBuf buffer(int initialCapacity);

  ByteBuf buffer(int initialCapacity, int maxCapacity);

  /** A buffer of the kind that is cheapest to send. */
  ByteBuf ioBuffer();

  ByteBuf ioBuffer(int initialCapacity);

  ByteBuf ioBuffer(int initialCapacity, int maxCapacity);

  ByteBuf heapBuffer();

  ByteBuf heapBuffer(int initialCapacity);

  ByteBuf heapBuffer(int initialCapacity, int maxCapacity);

  /** A direct buffer, or a heap buffer once direct memory has run short. */
  ByteBuf directBuffer();

  ByteBuf directBuffer(int initialCapacity);

  ByteBuf directBuffer(int initialCapacity, int maxCapacity);

  CompositeByteBuf compositeBuffer();

  CompositeByteBuf compositeBuffer(int maxNumComponents);

  CompositeByteBuf compositeHeapBuffer();

  CompositeByteBuf compositeHeapBuffer(int maxNumComponents);

  CompositeByteBuf compositeDirectBuffer();

  CompositeByteBuf compositeDirectBuffer(int maxNumComponents);

  boolean isDirectBufferPooled();

  /** The capacity to grow to, when a buffer needs at least {@code minNewCapacity}. */
  int calculateNewCapacity(int minNewCapacity, int maxCapacity);
}
