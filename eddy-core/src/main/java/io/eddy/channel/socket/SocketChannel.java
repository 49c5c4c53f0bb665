package io.eddy.channel.socket;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A TCP connection. Any thread may call it, and a write takes over its message. */
public interface SocketChannel extends DuplexChannel {
  @Override
  @Nullable ServerSocketChannel parent();

  @Override
  SocketChannelConfig config();

  @Override
  @Nullable InetSocketAddress localAddress();

  @Override
  @Nullable InetSocketAddress remoteAddress();
}
