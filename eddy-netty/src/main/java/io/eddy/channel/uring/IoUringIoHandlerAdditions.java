package io.eddy.channel.uring;

import io.eddy.bridge.build.AddsTo;
import io.eddy.channel.IoHandler;

/** Lets the class be named to {@code isIoType}. */
@AddsTo(IoUringIoHandler.class)
final class IoUringIoHandlerAdditions implements IoHandler {
  private IoUringIoHandlerAdditions() {}
}
