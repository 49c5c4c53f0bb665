package io.eddy.channel.group;

import io.eddy.channel.Channel;

/** Selects channels of a group. It runs on the thread that calls the group. */
@FunctionalInterface
public interface ChannelMatcher {
  /** Whether the group's operation applies to this member. */
  boolean matches(Channel channel);
}
