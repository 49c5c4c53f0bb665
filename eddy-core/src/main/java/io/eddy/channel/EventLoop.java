package io.eddy.channel;

import io.eddy.util.concurrent.OrderedEventExecutor;
import org.jspecify.annotations.Nullable;

/**
 * One thread that serves many channels, and runs tasks and timers between their events. Any thread
 * may call it. Nothing that runs on it should block, because all of its channels would wait.
 *
 * {@snippet :
 * channel.eventLoop().schedule(() -> channel.close(), Duration.ofSeconds(30));
 * }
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
