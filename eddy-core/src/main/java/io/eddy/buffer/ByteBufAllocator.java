package io.eddy.buffer;

/**
 * Makes buffers. Each starts empty and zeroed, with a reference count of 1, and the caller must
 * release it or pass it on. Any thread may call an allocator. In a handler, use {@code
 * ctx.alloc()}.
 *
 * <p>Unless they are given, the initial capacity is 256 bytes and the maximum is {@code
 * Integer.MAX_VALUE}. An initial capacity that is negative or over the maximum throws {@link
 * IllegalArgumentException}.
 */
public interface ByteBufAllocator {
  // No default method may join this interface: it would make the two classes initialize in a cycle.
  /** What channels use unless told otherwise. It prefers pooled direct memory. */
  ByteBufAllocator DEFAULT = PooledByteBufAllocator.DEFAULT;

  /**
   * Returns an empty buffer that grows as it is written, and that the caller must release. It is
   * direct or on the heap, as this allocator prefers.
   */
  ByteBuf buffer();

  /** Like {@link #buffer()}, with room for this many bytes before it has to grow. */
  ByteBuf buffer(int initialCapacity);

  /** Like {@link #buffer(int)}, but a write past {@code maxCapacity} throws. */
  ByteBuf buffer(int initialCapacity, int maxCapacity);

  /** Returns a buffer of the kind that is cheapest to send, which the caller must release. */
  ByteBuf ioBuffer();

  /** Returns a buffer of the kind that is cheapest to send, which the caller must release. */
  ByteBuf ioBuffer(int initialCapacity);

  /** Returns a buffer of the kind that is cheapest to send, which the caller must release. */
  ByteBuf ioBuffer(int initialCapacity, int maxCapacity);

  /** Returns a buffer that is backed by an array, which the caller must release. */
  ByteBuf heapBuffer();

  /** Returns a buffer that is backed by an array, which the caller must release. */
  ByteBuf heapBuffer(int initialCapacity);

  /** Returns a buffer that is backed by an array, which the caller must release. */
  ByteBuf heapBuffer(int initialCapacity, int maxCapacity);

  /**
   * Returns a buffer outside the heap, which the caller must release. If direct memory has run
   * short, it is a heap buffer instead.
   */
  ByteBuf directBuffer();

  /**
   * Returns a buffer outside the heap, which the caller must release. If direct memory has run
   * short, it is a heap buffer instead.
   */
  ByteBuf directBuffer(int initialCapacity);

  /**
   * Returns a buffer outside the heap, which the caller must release. If direct memory has run
   * short, it is a heap buffer instead.
   */
  ByteBuf directBuffer(int initialCapacity, int maxCapacity);

  /** Returns an empty composite for up to 16 components, which the caller must release. */
  CompositeByteBuf compositeBuffer();

  /** Returns an empty composite, which merges components rather than have more than this many. */
  CompositeByteBuf compositeBuffer(int maxNumComponents);

  /** Like {@link #compositeBuffer()}, but the composite uses the heap when it merges or grows. */
  CompositeByteBuf compositeHeapBuffer();

  /** Like {@link #compositeBuffer()}, but the composite uses the heap when it merges or grows. */
  CompositeByteBuf compositeHeapBuffer(int maxNumComponents);

  /**
   * Like {@link #compositeBuffer()}, but the composite uses direct memory when it merges or grows.
   */
  CompositeByteBuf compositeDirectBuffer();

  /**
   * Like {@link #compositeBuffer()}, but the composite uses direct memory when it merges or grows.
   */
  CompositeByteBuf compositeDirectBuffer(int maxNumComponents);

  /** Whether released direct memory is reused. That is true of all of Eddy's allocators. */
  boolean isDirectBufferPooled();

  /** The capacity to grow to, when a buffer needs at least {@code minNewCapacity}. */
  int calculateNewCapacity(int minNewCapacity, int maxCapacity);
}
