package io.eddy.channel.socket.nio;

import io.eddy.internal.socket.ConnectionChannel;
import io.eddy.internal.socket.TcpListenerChannel;

/** A TCP listener on any loop, whatever its driver. Any thread may call it. */
public class NioServerSocketChannel extends TcpListenerChannel {
  public NioServerSocketChannel() {}

  @Override
  protected final ConnectionChannel newChild() {
    return new NioSocketChannel(this);
  }
}
