package io.eddy.channel.pool;

import io.eddy.channel.Channel;
import io.eddy.util.concurrent.Future;

/** Decides, on a channel's loop, whether it may be used again. If not, the channel is closed. */
@FunctionalInterface
public interface ChannelHealthChecker {
  ChannelHealthChecker ACTIVE =
      channel -> channel.eventLoop().newSucceededFuture(channel.isActive());

  Future<Boolean> isHealthy(Channel channel);
}
