package io.eddy.channel.uring;

import io.eddy.internal.stream.StreamChannel;
import io.eddy.internal.stream.TcpListenerChannel;

/** A TCP listener on any loop, whatever its driver. Any thread may call it. */
public class IoUringServerSocketChannel extends TcpListenerChannel {
  public IoUringServerSocketChannel() {}

  @Override
  protected final StreamChannel newChild() {
    return new IoUringSocketChannel(this);
  }
}
