package io.eddy.channel;

import io.eddy.util.internal.Checks;

/** Delivers bytes in buffers of one size. Any thread may call it. */
public class FixedRecvByteBufAllocator extends DefaultMaxMessagesRecvByteBufAllocator {
  private final int bufferSize;

  public FixedRecvByteBufAllocator(int bufferSize) {
    this.bufferSize = Checks.positive(bufferSize, "bufferSize");
  }

  @Override
  public Handle newHandle() {
    return new SizingHandle(bufferSize, bufferSize, bufferSize);
  }
}
