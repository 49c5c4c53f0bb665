package io.eddy.channel.epoll;

import io.eddy.bridge.build.AddsTo;
import io.eddy.channel.IoHandler;

/** Lets the class be named to {@code isIoType}. */
@AddsTo(EpollIoHandler.class)
final class EpollIoHandlerAdditions implements IoHandler {
  private EpollIoHandlerAdditions() {}
}
