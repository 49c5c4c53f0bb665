package io.eddy.channel.pool;

import io.eddy.channel.Channel;

/** A pool handler that only sets channels up. It runs on the channel's loop. */
public abstract class AbstractChannelPoolHandler implements ChannelPoolHandler {
  public AbstractChannelPoolHandler() {}

  @Override
  public void channelAcquired(Channel channel) throws Exception {}

  @Override
  public void channelReleased(Channel channel) throws Exception {}
}
