package io.eddy.channel;

/**
 * An allocator that can replace its channels' {@link ChannelOption#MAX_MESSAGES_PER_READ}. Any
 * thread may call it.
 */
public interface MaxMessagesRecvByteBufAllocator extends RecvByteBufAllocator {
  /** The most messages in one batch of reads, or 0 to leave that to the channel's option. */
  int maxMessagesPerRead();

  /** Sets the limit, which must be positive, for every channel that uses this allocator. */
  MaxMessagesRecvByteBufAllocator maxMessagesPerRead(int maxMessagesPerRead);
}
