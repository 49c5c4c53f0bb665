package io.eddy.internal.memory;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * The arrays of released heap buffers, in the pool's sizes. They are held weakly, so they take no
 * memory that the program needs, and nothing has to bound or trim them. Any thread may call it.
 */
final class SpareArrays {
  /** A smaller array is so little garbage that it is not worth a structure that threads share. */
  private static final int SMALLEST = 8 << 10;

  private static final Map<Integer, Deque<WeakReference<byte[]>>> BY_LENGTH =
      new ConcurrentHashMap<>();

  private SpareArrays() {}

  /**
   * At least this many bytes. All are zero, since {@code array()} shows them all. A reusable array
   * is one byte longer than its buffer, because programs take an array of exactly the buffer's size
   * for their own and keep it.
   */
  static ByteBuffer take(int size) {
    if (!isPooled(size)) return ByteBuffer.allocate(size);
    int sizeClass = SizeClasses.of(size);
    int length =
        sizeClass == SizeClasses.LARGE
            ? SizeClasses.roundLarge(size)
            : SizeClasses.sizeOf(sizeClass);
    var spares = BY_LENGTH.computeIfAbsent(length, _ -> new ConcurrentLinkedDeque<>());
    for (WeakReference<byte[]> spare; (spare = spares.pollLast()) != null; ) {
      byte[] array = spare.get();
      if (array == null) continue;
      Arrays.fill(array, (byte) 0);
      return ByteBuffer.wrap(array).slice(0, length);
    }
    return ByteBuffer.allocate(length + 1).slice(0, length);
  }

  @SuppressWarnings("ByteBufferBackingArray")
  static void give(ByteBuffer taken) {
    int length = taken.capacity();
    var spares = taken.array().length > length && isPooled(length) ? BY_LENGTH.get(length) : null;
    if (spares != null) spares.add(new WeakReference<>(taken.array()));
  }

  private static boolean isPooled(int size) {
    if (size < SMALLEST || size > BlockPool.LARGEST_BLOCK) return false;
    BlockCache cache = BlockCache.current();
    return cache == null || !cache.bypassesPool();
  }
}
