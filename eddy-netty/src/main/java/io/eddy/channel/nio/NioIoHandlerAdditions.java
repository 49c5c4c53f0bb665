package io.eddy.channel.nio;

import io.eddy.bridge.build.AddsTo;
import io.eddy.channel.IoHandler;

/** Lets the class be named to {@code isIoType}. */
@AddsTo(NioIoHandler.class)
final class NioIoHandlerAdditions implements IoHandler {
  private NioIoHandlerAdditions() {}
}
