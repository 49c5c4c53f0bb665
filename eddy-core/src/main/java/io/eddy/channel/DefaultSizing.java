package io.eddy.channel;

import static java.util.Objects.requireNonNull;

/** The default allocator as one channel shows it, so that a limit set on it reaches no other. */
final class DefaultSizing extends AdaptiveRecvByteBufAllocator {
  private final ChannelConfig config;

  DefaultSizing(ChannelConfig config) {
    this.config = config;
  }

  @Override
  public int maxMessagesPerRead() {
    return requireNonNull(config.getOption(ChannelOption.MAX_MESSAGES_PER_READ));
  }

  @Override
  public MaxMessagesRecvByteBufAllocator maxMessagesPerRead(int maxMessagesPerRead) {
    config.setOption(ChannelOption.MAX_MESSAGES_PER_READ, maxMessagesPerRead);
    return this;
  }
}
