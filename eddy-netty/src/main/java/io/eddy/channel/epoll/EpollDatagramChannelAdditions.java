package io.eddy.channel.epoll;

import io.eddy.bridge.build.AddsTo;

/** Marks the channel. */
@AddsTo(EpollDatagramChannel.class)
final class EpollDatagramChannelAdditions implements AbstractEpollChannel {
  private EpollDatagramChannelAdditions() {}
}
