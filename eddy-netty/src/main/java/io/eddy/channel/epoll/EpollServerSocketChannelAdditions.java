package io.eddy.channel.epoll;

import io.eddy.bridge.build.AddsTo;

/** Marks the channel. */
@AddsTo(EpollServerSocketChannel.class)
final class EpollServerSocketChannelAdditions implements AbstractEpollChannel {
  private EpollServerSocketChannelAdditions() {}
}
