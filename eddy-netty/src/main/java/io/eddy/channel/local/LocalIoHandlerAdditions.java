package io.eddy.channel.local;

import io.eddy.bridge.build.AddsTo;
import io.eddy.channel.IoHandler;

/** Lets the class be named to {@code isIoType}. */
@AddsTo(LocalIoHandler.class)
final class LocalIoHandlerAdditions implements IoHandler {
  private LocalIoHandlerAdditions() {}
}
