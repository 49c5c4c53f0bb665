package io.eddy.channel.uring;

import io.eddy.internal.socket.ConnectionChannel;
import io.eddy.internal.socket.TcpListenerChannel;

/** A TCP listener on any loop, whatever its driver. Any thread may call it. */
public class IoUringServerSocketChannel extends TcpListenerChannel {
  public IoUringServerSocketChannel() {}

  @Override
  protected final ConnectionChannel newChild() {
    return new IoUringSocketChannel(this);
  }
}
