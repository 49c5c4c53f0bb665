package io.eddy.channel.kqueue;

import io.eddy.channel.IoHandler;
import io.eddy.channel.IoHandlerFactory;
import io.eddy.channel.nio.NioIoHandler;

/** Gives loops on the selector, to a program that names kqueue without asking. */
public final class KQueueIoHandler implements IoHandler {
  private KQueueIoHandler() {}

  public static IoHandlerFactory newFactory() {
    return NioIoHandler.newFactory();
  }
}
