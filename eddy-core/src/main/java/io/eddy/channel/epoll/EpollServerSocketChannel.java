package io.eddy.channel.epoll;

import io.eddy.internal.socket.ConnectionChannel;
import io.eddy.internal.socket.TcpListenerChannel;

/** A TCP listener on any loop, whatever its driver. Any thread may call it. */
public class EpollServerSocketChannel extends TcpListenerChannel {
  public EpollServerSocketChannel() {}

  @Override
  protected final ConnectionChannel newChild() {
    return new EpollSocketChannel(this);
  }
}
