package io.eddy.channel.uring;

import io.eddy.channel.unix.UnixChannelOption;

/** Another name for {@link UnixChannelOption}. Immutable. */
public final class IoUringChannelOption<T> extends UnixChannelOption<T> {
  IoUringChannelOption(String name) {
    super(name);
  }
}
