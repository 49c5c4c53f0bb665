package io.eddy.channel.epoll;

import io.eddy.bridge.build.AddsTo;

/** Marks the channel. */
@AddsTo(EpollServerDomainSocketChannel.class)
final class EpollServerDomainSocketChannelAdditions implements AbstractEpollChannel {
  private EpollServerDomainSocketChannelAdditions() {}
}
