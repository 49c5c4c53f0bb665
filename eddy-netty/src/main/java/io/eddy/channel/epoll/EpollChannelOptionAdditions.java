package io.eddy.channel.epoll;

import io.eddy.bridge.build.AddsTo;
import io.eddy.channel.ChannelOption;

/** An option that makes no difference. */
@AddsTo(EpollChannelOption.class)
final class EpollChannelOptionAdditions {
  private EpollChannelOptionAdditions() {}

  public static final ChannelOption<EpollMode> EPOLL_MODE = ChannelOption.valueOf("EPOLL_MODE");
}
