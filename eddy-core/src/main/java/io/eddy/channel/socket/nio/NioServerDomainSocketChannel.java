package io.eddy.channel.socket.nio;

import io.eddy.internal.socket.ConnectionChannel;
import io.eddy.internal.socket.UnixListenerChannel;

/**
 * A Unix domain listener, which runs on any loop. Closing it removes its file. Any thread may call
 * it.
 */
public final class NioServerDomainSocketChannel extends UnixListenerChannel {
  public NioServerDomainSocketChannel() {}

  @Override
  protected ConnectionChannel newChild() {
    return new NioDomainSocketChannel(this);
  }
}
