package io.eddy.channel.socket.nio;

import io.eddy.internal.stream.StreamChannel;
import io.eddy.internal.stream.UnixListenerChannel;

/**
 * A Unix domain listener, which runs on any loop. Closing it removes its file. Any thread may call
 * it.
 */
public final class NioServerDomainSocketChannel extends UnixListenerChannel {
  public NioServerDomainSocketChannel() {}

  @Override
  protected StreamChannel newChild() {
    return new NioDomainSocketChannel(this);
  }
}
