package io.eddy.channel.pool;

import io.eddy.channel.Channel;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import java.io.Closeable;

/**
 * Lends channels. Each one that is acquired must be released, even if it has closed. Any thread may
 * call it.
 *
 * {@snippet :
 * pool.acquire().addListener((Future<Channel> acquired) -> {
 *   if (!acquired.isSuccess()) return;
 *   Channel lent = acquired.getNow();
 *   lent.writeAndFlush("ping").addListener(_ -> pool.release(lent));
 * });
 * }
 */
public interface ChannelPool extends Closeable {
  /**
   * Lends a healthy idle channel, or connects a new one. The future fails if the connect does, or
   * if the pool's limits refuse the request.
   */
  Future<Channel> acquire();

  /**
   * Like {@link #acquire()}, and completes the given promise. If that is cancelled first, the
   * channel goes back to the pool.
   */
  Future<Channel> acquire(Promise<Channel> promise);

  /**
   * Gives a channel back, and the caller must not use it afterwards. If this pool has not lent it,
   * it is closed and the future fails with {@link IllegalArgumentException}.
   */
  Future<Void> release(Channel channel);

  /** Like {@link #release(Channel)}, and completes the given promise. */
  Future<Void> release(Channel channel, Promise<Void> promise);

  /** Closes the idle channels, and each lent one as it is released. */
  @Override
  void close();
}
