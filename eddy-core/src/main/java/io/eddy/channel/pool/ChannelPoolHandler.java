package io.eddy.channel.pool;

import io.eddy.channel.Channel;

/**
 * Hears, on the channel's loop, what a pool does with it. If a method throws, the channel is
 * closed.
 */
public interface ChannelPoolHandler {
  /** The place to set up the pipeline. */
  void channelCreated(Channel channel) throws Exception;

  void channelAcquired(Channel channel) throws Exception;

  void channelReleased(Channel channel) throws Exception;
}
