package io.eddy.channel.epoll;

import io.eddy.channel.unix.UnixChannelOption;

/** Another name for {@link UnixChannelOption}. Immutable. */
public final class EpollChannelOption<T> extends UnixChannelOption<T> {
  EpollChannelOption(String name) {
    super(name);
  }
}
