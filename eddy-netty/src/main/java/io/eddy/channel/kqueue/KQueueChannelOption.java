package io.eddy.channel.kqueue;

import io.eddy.channel.unix.UnixChannelOption;

/** Another name for {@link UnixChannelOption}. Immutable. */
public final class KQueueChannelOption<T> extends UnixChannelOption<T> {
  KQueueChannelOption(String name) {
    super(name);
  }
}
