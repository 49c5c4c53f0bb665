package io.eddy.channel.epoll;

import io.eddy.internal.stream.StreamChannel;
import io.eddy.internal.stream.TcpListenerChannel;

/** A TCP listener on any loop, whatever its driver. Any thread may call it. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public class EpollServerSocketChannel extends TcpListenerChannel {
  public EpollServerSocketChannel() {}

  /// @hidden
  @Override
  protected final StreamChannel newChild() {
    return new EpollSocketChannel(this);
  }
}
