package io.eddy.channel.epoll;

import io.eddy.bridge.build.AddsTo;

/** Marks the channel. */
@AddsTo(EpollDomainSocketChannel.class)
final class EpollDomainSocketChannelAdditions implements AbstractEpollChannel {
  private EpollDomainSocketChannelAdditions() {}
}
