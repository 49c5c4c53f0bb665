package io.eddy.channel.group;

import io.eddy.channel.Channel;

/** Selects channels of a group. It runs on the thread that calls the group. */
@FunctionalInterface
public interface ChannelMatcher {
  boolean matches(Channel channel);
}
