package io.eddy.channel.epoll;

import io.eddy.channel.socket.ServerSocketChannel;
import io.eddy.internal.socket.TcpChannel;
import org.jspecify.annotations.Nullable;

/**
 * A TCP connection on any loop, whatever its driver. Any thread may call it, and a write takes over
 * its message.
 */
public class EpollSocketChannel extends TcpChannel {
  public EpollSocketChannel() {
    this(null);
  }

  EpollSocketChannel(@Nullable ServerSocketChannel parent) {
    super(parent);
  }
}
