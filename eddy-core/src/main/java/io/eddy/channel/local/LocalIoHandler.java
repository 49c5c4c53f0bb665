package io.eddy.channel.local;

import io.eddy.channel.IoHandlerFactory;
import io.eddy.channel.nio.NioIoHandler;

/** Makes loops for local channels, which run on any other loop too. Any thread may call it. */
public final class LocalIoHandler {
  private LocalIoHandler() {}

  public static IoHandlerFactory newFactory() {
    return NioIoHandler.newFactory();
  }
}
