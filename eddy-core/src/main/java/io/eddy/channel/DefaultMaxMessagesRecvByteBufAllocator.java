package io.eddy.channel;

import io.eddy.util.internal.Checks;

/**
 * An allocator with no limit of its own on messages, until it is given one. Any thread may call it.
 */
public abstract class DefaultMaxMessagesRecvByteBufAllocator
    implements MaxMessagesRecvByteBufAllocator {
  private volatile int maxMessagesPerRead;

  public DefaultMaxMessagesRecvByteBufAllocator() {}

  public DefaultMaxMessagesRecvByteBufAllocator(int maxMessagesPerRead) {
    this.maxMessagesPerRead = Checks.positive(maxMessagesPerRead, "maxMessagesPerRead");
  }

  @Override
  public int maxMessagesPerRead() {
    return maxMessagesPerRead;
  }

  @Override
  public MaxMessagesRecvByteBufAllocator maxMessagesPerRead(int maxMessagesPerRead) {
    this.maxMessagesPerRead = Checks.positive(maxMessagesPerRead, "maxMessagesPerRead");
    return this;
  }
}
