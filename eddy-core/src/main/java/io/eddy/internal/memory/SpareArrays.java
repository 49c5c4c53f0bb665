package io.eddy.internal.memory;

import java.lang.ref.WeakReference;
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

  /** At least this many bytes. All are zero, since {@code array()} shows them all. */
  static byte[] take(int size) {
    if (!isPooled(size)) return new byte[size];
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
      return array;
    }
    return new byte[length];
  }

  static void give(byte[] array) {
    var spares = isPooled(array.length) ? BY_LENGTH.get(array.length) : null;
    if (spares != null) spares.add(new WeakReference<>(array));
  }

  private static boolean isPooled(int size) {
    if (size < SMALLEST || size > BlockPool.LARGEST_BLOCK) return false;
    BlockCache cache = BlockCache.current();
    return cache == null || !cache.bypassesPool();
  }
}
