package io.eddy.channel.socket.nio;

import io.eddy.internal.stream.StreamChannel;
import io.eddy.internal.stream.TcpListenerChannel;

/** A TCP listener on any loop, whatever its driver. Any thread may call it. */
public class NioServerSocketChannel extends TcpListenerChannel {
  public NioServerSocketChannel() {}

  @Override
  protected final StreamChannel newChild() {
    return new NioSocketChannel(this);
  }
}
