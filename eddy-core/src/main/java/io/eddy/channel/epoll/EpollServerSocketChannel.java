package io.eddy.channel.epoll;

import io.eddy.internal.stream.StreamChannel;
import io.eddy.internal.stream.TcpListenerChannel;

/** A TCP listener on any loop, whatever its driver. Any thread may call it. */
public class EpollServerSocketChannel extends TcpListenerChannel {
  public EpollServerSocketChannel() {}

  @Override
  protected final StreamChannel newChild() {
    return new EpollSocketChannel(this);
  }
}
