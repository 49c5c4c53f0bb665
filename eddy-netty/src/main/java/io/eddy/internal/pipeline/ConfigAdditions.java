package io.eddy.internal.pipeline;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.epoll.EpollMode;

/** Accepts {@code EPOLL_MODE}, which a bootstrap would otherwise warn of for each channel. */
@AddsTo(Config.class)
final class ConfigAdditions {
  private ConfigAdditions() {}

  @Replaces
  public <T> boolean setOption(ChannelOption<T> option, T value) {
    return value instanceof EpollMode || ownSetOption(option, value);
  }

  private native <T> boolean ownSetOption(ChannelOption<T> option, T value);
}
