package io.eddy.channel.socket;

import io.eddy.channel.ServerChannel;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A TCP listener. Any thread may call it. */
public interface ServerSocketChannel extends ServerChannel {
  @Override
  ServerSocketChannelConfig config();

  @Override
  @Nullable InetSocketAddress localAddress();

  @Override
  @Nullable InetSocketAddress remoteAddress();
}
