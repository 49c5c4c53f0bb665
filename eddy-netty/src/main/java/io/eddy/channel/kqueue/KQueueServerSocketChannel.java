package io.eddy.channel.kqueue;

import io.eddy.internal.socket.ConnectionChannel;
import io.eddy.internal.socket.TcpListenerChannel;

/** A TCP listener on any loop, whatever its driver. Any thread may call it. */
public class KQueueServerSocketChannel extends TcpListenerChannel {
  public KQueueServerSocketChannel() {}

  @Override
  protected final ConnectionChannel newChild() {
    return new KQueueSocketChannel(this);
  }
}
