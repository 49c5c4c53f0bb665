package io.eddy.channel.group;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelId;
import io.eddy.util.concurrent.GlobalEventExecutor;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A set of open channels, which any thread may use. A channel leaves it by closing.
 *
 * <p>A write takes over the message's count, and shares its bytes between the channels, skipping
 * listeners. It never waits, and never pauses the channel whose input caused it: a member that
 * falls too far behind is evicted instead.
 */
public interface ChannelGroup extends Set<Channel>, Comparable<ChannelGroup> {
  String name();

  @Nullable Channel find(ChannelId id);

  default ChannelGroupFuture write(Object message) {
    return write(message, ChannelMatchers.all());
  }

  ChannelGroupFuture write(Object message, ChannelMatcher matcher);

  /**
   * With {@code voidPromise}, a member's failure goes to its {@code exceptionCaught}, and the
   * result is an empty future that is already done.
   */
  default ChannelGroupFuture write(Object message, ChannelMatcher matcher, boolean voidPromise) {
    return write(message, matcher);
  }

  /** As {@link #write(Object, ChannelMatcher, boolean)}, with a flush. */
  default ChannelGroupFuture writeAndFlush(
      Object message, ChannelMatcher matcher, boolean voidPromise) {
    return writeAndFlush(message, matcher);
  }

  default ChannelGroupFuture writeAndFlush(Object message) {
    return writeAndFlush(message, ChannelMatchers.all());
  }

  ChannelGroupFuture writeAndFlush(Object message, ChannelMatcher matcher);

  default ChannelGroup flush() {
    return flush(ChannelMatchers.all());
  }

  ChannelGroup flush(ChannelMatcher matcher);

  default ChannelGroupFuture disconnect() {
    return disconnect(ChannelMatchers.all());
  }

  ChannelGroupFuture disconnect(ChannelMatcher matcher);

  /** Closes listeners first, so that nothing new arrives while the rest close. */
  default ChannelGroupFuture close() {
    return close(ChannelMatchers.all());
  }

  ChannelGroupFuture close(ChannelMatcher matcher);

  /** Takes the members off their loops. They stay in the group. */
  default ChannelGroupFuture deregister() {
    return deregister(ChannelMatchers.all());
  }

  default ChannelGroupFuture deregister(ChannelMatcher matcher) {
    return GroupPromise.of(
        this,
        GlobalEventExecutor.INSTANCE,
        stream().filter(matcher::matches).map(Channel::deregister).toList());
  }

  /** Completes once the present members have all closed. */
  default ChannelGroupFuture newCloseFuture() {
    return newCloseFuture(ChannelMatchers.all());
  }

  ChannelGroupFuture newCloseFuture(ChannelMatcher matcher);
}
