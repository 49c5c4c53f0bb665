package io.eddy.channel;

import io.eddy.util.internal.Checks;

/**
 * Doubles the buffer size after a full read, and halves it after one under a quarter full. Any
 * thread may call it.
 */
public class AdaptiveRecvByteBufAllocator extends DefaultMaxMessagesRecvByteBufAllocator {
  /** Stands for the drivers' own sizing, which fits each buffer to what arrived. */
  public static final AdaptiveRecvByteBufAllocator DEFAULT = new AdaptiveRecvByteBufAllocator();

  private final int minimum;
  private final int initial;
  private final int maximum;

  public AdaptiveRecvByteBufAllocator() {
    this(64, 2048, 64 << 10);
  }

  public AdaptiveRecvByteBufAllocator(int minimum, int initial, int maximum) {
    this.minimum = Checks.positive(minimum, "minimum");
    this.initial = Checks.between(initial, minimum, maximum, "initial");
    this.maximum = maximum;
  }

  @Override
  public Handle newHandle() {
    return new SizingHandle(minimum, initial, maximum);
  }
}
