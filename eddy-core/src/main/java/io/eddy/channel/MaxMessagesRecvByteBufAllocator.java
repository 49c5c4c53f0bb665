package io.eddy.channel;

/**
 * An allocator that can replace its channels' {@link ChannelOption#MAX_MESSAGES_PER_READ}. Any
 * thread may call it.
 */
public interface MaxMessagesRecvByteBufAllocator extends RecvByteBufAllocator {
  /** Zero leaves the limit to the option. */
  int maxMessagesPerRead();

  MaxMessagesRecvByteBufAllocator maxMessagesPerRead(int maxMessagesPerRead);
}
