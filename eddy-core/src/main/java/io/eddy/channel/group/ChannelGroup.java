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
 *
 * {@snippet :
 * ChannelGroup room = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
 * room.add(channel);
 * room.writeAndFlush(buffer, ChannelMatchers.isNot(ctx.channel())); // to everyone else
 * }
 */
public interface ChannelGroup extends Set<Channel>, Comparable<ChannelGroup> {
  String name();

  /** The member with this id, or null. */
  @Nullable Channel find(ChannelId id);

  /**
   * Queues the message on every member but listeners, and takes it over. The future fails with a
   * {@link ChannelGroupException} if any write does.
   */
  default ChannelGroupFuture write(Object message) {
    return write(message, ChannelMatchers.all());
  }

  /** Like {@link #write(Object)}, for the members that match. It is released even if none does. */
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

  /**
   * Sends the message to every member but listeners, and takes it over. The future fails with a
   * {@link ChannelGroupException} if any write does.
   */
  default ChannelGroupFuture writeAndFlush(Object message) {
    return writeAndFlush(message, ChannelMatchers.all());
  }

  /**
   * Like {@link #writeAndFlush(Object)}, for the members that match. It is released even if none
   * does.
   */
  ChannelGroupFuture writeAndFlush(Object message, ChannelMatcher matcher);

  /** Starts to send what has been written to each member. */
  default ChannelGroup flush() {
    return flush(ChannelMatchers.all());
  }

  /** Flushes the members that match. */
  ChannelGroup flush(ChannelMatcher matcher);

  /** Calls {@link Channel#disconnect()} on each member, which closes those that are streams. */
  default ChannelGroupFuture disconnect() {
    return disconnect(ChannelMatchers.all());
  }

  /** Disconnects the members that match. */
  ChannelGroupFuture disconnect(ChannelMatcher matcher);

  /** Closes every member: listeners first, so that nothing new arrives while the rest close. */
  default ChannelGroupFuture close() {
    return close(ChannelMatchers.all());
  }

  /** Closes the members that match, listeners first. */
  ChannelGroupFuture close(ChannelMatcher matcher);

  /** Takes the members off their loops. They stay in the group. */
  default ChannelGroupFuture deregister() {
    return deregister(ChannelMatchers.all());
  }

  /** Takes the members that match off their loops. */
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

  /** Completes once the present members that match have all closed. */
  ChannelGroupFuture newCloseFuture(ChannelMatcher matcher);
}
