package io.eddy.channel;

import io.eddy.util.internal.Checks;

/**
 * The two limits behind {@link Channel#isWritable}. A channel turns unwritable when its queued
 * writes rise above the high mark, and writable again when they fall below the low one. Each queued
 * message counts as its bytes and about 100 more. Immutable.
 */
public final class WriteBufferWaterMark {
  /** 32 KiB and 64 KiB. */
  public static final WriteBufferWaterMark DEFAULT = new WriteBufferWaterMark(32 << 10, 64 << 10);

  private final int low;
  private final int high;

  /**
   * Takes the marks in bytes. Throws {@link IllegalArgumentException} unless {@code 0 <= low <=
   * high}.
   */
  public WriteBufferWaterMark(int low, int high) {
    this.low = Checks.notNegative(low, "low water mark");
    this.high = Checks.between(high, low, Integer.MAX_VALUE, "high water mark");
  }

  public int low() {
    return low;
  }

  public int high() {
    return high;
  }

  @Override
  public String toString() {
    return "WriteBufferWaterMark(low: " + low + ", high: " + high + ')';
  }
}
