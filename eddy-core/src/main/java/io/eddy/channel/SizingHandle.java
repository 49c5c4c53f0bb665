package io.eddy.channel;

import io.eddy.util.UncheckedBooleanSupplier;

/** Doubles its guess after a full read, and halves it after one under a quarter full. */
final class SizingHandle implements RecvByteBufAllocator.ExtendedHandle {
  private final int minimum;
  private final int maximum;
  private int size;
  private int attempted;
  private int last;

  SizingHandle(int minimum, int initial, int maximum) {
    this.minimum = minimum;
    this.maximum = maximum;
    size = initial;
  }

  @Override
  public int guess() {
    return size;
  }

  @Override
  public void lastBytesRead(int bytes) {
    last = bytes;
    if (bytes >= size) size = (int) Math.min(maximum, 2L * size);
    else if (bytes < size / 4) size = Math.max(minimum, size / 2);
  }

  @Override
  public int lastBytesRead() {
    return last;
  }

  @Override
  public void attemptedBytesRead(int bytes) {
    attempted = bytes;
  }

  @Override
  public int attemptedBytesRead() {
    return attempted;
  }

  @Override
  public boolean continueReading() {
    return last == attempted;
  }

  @Override
  public boolean continueReading(UncheckedBooleanSupplier maybeMoreData) {
    return maybeMoreData.get();
  }
}
