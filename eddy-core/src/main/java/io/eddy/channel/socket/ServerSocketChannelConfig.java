package io.eddy.channel.socket;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.RecvByteBufAllocator;

/** The options of a TCP listener. Any thread may call it. */
public interface ServerSocketChannelConfig extends ChannelConfig {

  default int getBacklog() {
    return requireNonNull(getOption(ChannelOption.SO_BACKLOG));
  }

  /** Sets {@link ChannelOption#SO_BACKLOG}. */
  default ServerSocketChannelConfig setBacklog(int value) {
    setOption(ChannelOption.SO_BACKLOG, value);
    return this;
  }

  default boolean isReuseAddress() {
    return requireNonNull(getOption(ChannelOption.SO_REUSEADDR));
  }

  /** Sets {@link ChannelOption#SO_REUSEADDR}. */
  default ServerSocketChannelConfig setReuseAddress(boolean value) {
    setOption(ChannelOption.SO_REUSEADDR, value);
    return this;
  }

  default int getReceiveBufferSize() {
    return requireNonNull(getOption(ChannelOption.SO_RCVBUF));
  }

  /** Sets {@link ChannelOption#SO_RCVBUF}. */
  default ServerSocketChannelConfig setReceiveBufferSize(int value) {
    setOption(ChannelOption.SO_RCVBUF, value);
    return this;
  }

  // The rest only narrow the return type, for chained calls.

  @Override
  default ServerSocketChannelConfig setAutoRead(boolean value) {
    setOption(ChannelOption.AUTO_READ, value);
    return this;
  }

  @Override
  default ServerSocketChannelConfig setAllocator(ByteBufAllocator value) {
    setOption(ChannelOption.ALLOCATOR, value);
    return this;
  }

  @Override
  default ServerSocketChannelConfig setRecvByteBufAllocator(RecvByteBufAllocator value) {
    setOption(ChannelOption.RCVBUF_ALLOCATOR, value);
    return this;
  }
}
