package io.eddy.channel;

import io.eddy.util.internal.Checks;

/** Immutable marks: a channel turns unwritable above the high, and writable below the low. */
public final class WriteBufferWaterMark {
  /** 32 KiB and 64 KiB. */
  public static final WriteBufferWaterMark DEFAULT = new WriteBufferWaterMark(32 << 10, 64 << 10);

  private final int low;
  private final int high;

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
