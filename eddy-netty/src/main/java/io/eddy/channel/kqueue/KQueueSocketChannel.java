package io.eddy.channel.kqueue;

import io.eddy.channel.socket.ServerSocketChannel;
import io.eddy.internal.socket.TcpChannel;
import org.jspecify.annotations.Nullable;

/**
 * A TCP connection on any loop, whatever its driver. Any thread may call it, and a write takes over
 * its message.
 */
public class KQueueSocketChannel extends TcpChannel {
  public KQueueSocketChannel() {
    this(null);
  }

  KQueueSocketChannel(@Nullable ServerSocketChannel parent) {
    super(parent);
  }
}
