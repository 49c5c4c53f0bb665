package io.eddy.channel.socket.nio;

import io.eddy.channel.socket.ServerSocketChannel;
import io.eddy.internal.socket.TcpChannel;
import org.jspecify.annotations.Nullable;

/**
 * A TCP connection on any loop, whatever its driver. Any thread may call it, and a write takes over
 * its message.
 */
public class NioSocketChannel extends TcpChannel {
  public NioSocketChannel() {
    this(null);
  }

  NioSocketChannel(@Nullable ServerSocketChannel parent) {
    super(parent);
  }
}
