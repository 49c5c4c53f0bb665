package io.eddy.channel.epoll;

import io.eddy.bridge.build.AddsTo;

/** Marks the channel. */
@AddsTo(EpollSocketChannel.class)
final class EpollSocketChannelAdditions implements AbstractEpollChannel {
  private EpollSocketChannelAdditions() {}
}
