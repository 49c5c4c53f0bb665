package io.eddy.channel.pool;

import io.eddy.channel.Channel;

/**
 * Hears, on the channel's loop, what a pool does with it. If a method throws, the channel is
 * closed.
 */
public interface ChannelPoolHandler {
  /** Sets up a new channel's pipeline. It is called once, before the channel connects. */
  void channelCreated(Channel channel) throws Exception;

  /** Called each time that the channel is lent, the first included, before the borrower has it. */
  void channelAcquired(Channel channel) throws Exception;

  /** Called when the channel comes back, before it can be lent again. It may have closed. */
  void channelReleased(Channel channel) throws Exception;
}
