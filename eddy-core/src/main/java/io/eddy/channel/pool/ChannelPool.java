package io.eddy.channel.pool;

import io.eddy.channel.Channel;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import java.io.Closeable;

/**
 * Lends channels. Each one that is acquired must be released, even if it has closed. Any thread may
 * call it.
 */
public interface ChannelPool extends Closeable {
  Future<Channel> acquire();

  Future<Channel> acquire(Promise<Channel> promise);

  Future<Void> release(Channel channel);

  Future<Void> release(Channel channel, Promise<Void> promise);

  /** Closes the idle channels, and each lent one as it is released. */
  @Override
  void close();
}
