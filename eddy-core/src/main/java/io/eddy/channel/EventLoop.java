package io.eddy.channel;

import io.eddy.util.concurrent.OrderedEventExecutor;
import org.jspecify.annotations.Nullable;

/**
 * One thread that serves channels, tasks and timers. Any thread may call the loop, and nothing that
 * runs on it should block.
 */
public interface EventLoop extends OrderedEventExecutor, EventLoopGroup {
  @Override
  @Nullable EventLoopGroup parent();

  @Override
  default ChannelFuture register(Channel channel) {
    return register(new DefaultChannelPromise(channel, this));
  }

  @Override
  default ChannelFuture register(ChannelPromise promise) {
    return register(promise.channel(), promise);
  }

  @Override
  ChannelFuture register(Channel channel, ChannelPromise promise);
}
