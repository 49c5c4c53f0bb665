package io.eddy.channel;

import io.eddy.util.concurrent.EventExecutorGroup;

/**
 * Event loops that share channels between them. Closing the group shuts it down gracefully. Any
 * thread may call it.
 */
public interface EventLoopGroup extends EventExecutorGroup {
  /** One loop for each processor, on the fastest {@link Transport} that works here. */
  static EventLoopGroup create() {
    return builder().build();
  }

  static EventLoopGroup create(int loops) {
    return builder().loops(loops).build();
  }

  static EventLoopGroupBuilder builder() {
    return new EventLoopGroupBuilder();
  }

  @Override
  EventLoop next();

  /** Gives the channel to a loop. If that fails, the channel is closed. */
  default ChannelFuture register(Channel channel) {
    return next().register(channel);
  }

  default ChannelFuture register(ChannelPromise promise) {
    return next().register(promise);
  }

  default ChannelFuture register(Channel channel, ChannelPromise promise) {
    return next().register(channel, promise);
  }
}
