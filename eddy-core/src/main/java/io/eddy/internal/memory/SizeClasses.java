package io.eddy.internal.memory;

/** The sizes of blocks: powers of two up to 4 KiB, then four to each doubling up to 256 KiB. */
final class SizeClasses {
  private static final int SMALLEST_SHIFT = 6;
  private static final int FINE_SHIFT = 12;
  private static final int LARGEST_SHIFT = 18;
  private static final int COARSE_COUNT = FINE_SHIFT - SMALLEST_SHIFT + 1;
  private static final int STEP_BITS = 2;
  private static final int LARGE_STEPS_PER_DOUBLING = 32;

  static final int COUNT = COARSE_COUNT + ((LARGEST_SHIFT - FINE_SHIFT) << STEP_BITS);

  /** Stands for every size above the classes. */
  static final int LARGE = COUNT;

  /** Marks a block that is not the pool's. */
  static final int UNPOOLED = -1;

  private SizeClasses() {}

  static int of(int size) {
    int last = Math.max(size - 1, 0);
    if (last < 1 << FINE_SHIFT)
      return Integer.SIZE - Integer.numberOfLeadingZeros(last >> SMALLEST_SHIFT);
    if (last >= 1 << LARGEST_SHIFT) return LARGE;
    int shift = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(last);
    int step = (last - (1 << shift)) >> (shift - STEP_BITS);
    return COARSE_COUNT + ((shift - FINE_SHIFT) << STEP_BITS) + step;
  }

  static int sizeOf(int sizeClass) {
    if (sizeClass < COARSE_COUNT) return 1 << (sizeClass + SMALLEST_SHIFT);
    int fine = sizeClass - COARSE_COUNT;
    int base = 1 << (FINE_SHIFT + (fine >> STEP_BITS));
    return base + (fine % (1 << STEP_BITS) + 1) * (base >> STEP_BITS);
  }

  /** Rounds a large size up by 3% at most, to whole pages, so that similar buffers share memory. */
  static int roundLarge(int size) {
    int step = Integer.highestOneBit(size) / LARGE_STEPS_PER_DOUBLING;
    return Math.ceilDiv(size, step) * step;
  }
}
