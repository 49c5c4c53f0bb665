package io.eddy.channel.group;

import io.eddy.channel.Channel;
import io.eddy.channel.ServerChannel;
import java.util.Arrays;

/** The usual {@link ChannelMatcher}s. Any thread may call it. */
public final class ChannelMatchers {
  private ChannelMatchers() {}

  public static ChannelMatcher all() {
    return _ -> true;
  }

  public static ChannelMatcher is(Channel wanted) {
    return channel -> channel == wanted;
  }

  public static ChannelMatcher isNot(Channel unwanted) {
    return invert(is(unwanted));
  }

  public static ChannelMatcher isInstanceOf(Class<? extends Channel> type) {
    return type::isInstance;
  }

  public static ChannelMatcher isServerChannel() {
    return isInstanceOf(ServerChannel.class);
  }

  public static ChannelMatcher isNonServerChannel() {
    return invert(isServerChannel());
  }

  public static ChannelMatcher invert(ChannelMatcher matcher) {
    return channel -> !matcher.matches(channel);
  }

  /** Matches what all of them match. */
  public static ChannelMatcher compose(ChannelMatcher... matchers) {
    return channel -> Arrays.stream(matchers).allMatch(each -> each.matches(channel));
  }
}
