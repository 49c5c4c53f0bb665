package io.eddy.channel.pool;

import io.eddy.channel.Channel;
import io.eddy.util.concurrent.Future;

/** Decides, on a channel's loop, whether it may be used again. If not, the channel is closed. */
@FunctionalInterface
public interface ChannelHealthChecker {
  /** Accepts any channel that is still connected. */
  ChannelHealthChecker ACTIVE =
      channel -> channel.eventLoop().newSucceededFuture(channel.isActive());

  /** Checks a channel without blocking. A future that fails counts as false. */
  Future<Boolean> isHealthy(Channel channel);
}
