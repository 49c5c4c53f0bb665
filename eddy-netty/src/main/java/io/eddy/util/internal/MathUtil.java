package io.eddy.util.internal;

/** Arithmetic on sizes and ranges. */
public final class MathUtil {
  private MathUtil() {}

  /** The least power of two that is not below the value, which must be at most 2^30. */
  public static int findNextPositivePowerOfTwo(int value) {
    return value <= 1 ? 1 : Integer.highestOneBit(value - 1) * 2;
  }

  public static int safeFindNextPositivePowerOfTwo(int value) {
    return findNextPositivePowerOfTwo(Math.min(value, 1 << 30));
  }

  public static boolean isOutOfBounds(int index, int length, int capacity) {
    return index < 0 || length < 0 || (long) index + length > capacity;
  }

  public static int compare(int a, int b) {
    return Integer.compare(a, b);
  }

  public static int compare(long a, long b) {
    return Long.compare(a, b);
  }
}
