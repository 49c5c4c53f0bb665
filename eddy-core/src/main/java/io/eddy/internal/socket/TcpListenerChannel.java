package io.eddy.internal.socket;

import io.eddy.channel.socket.ServerSocketChannel;
import io.eddy.channel.socket.ServerSocketChannelConfig;
import io.eddy.internal.driver.Socket;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The TCP listener behind each driver's name for it. */
public abstract class TcpListenerChannel extends ListenerChannel implements ServerSocketChannel {
  private static final class ListenerConfig extends SocketConfig
      implements ServerSocketChannelConfig {
    ListenerConfig(TcpListenerChannel channel) {
      super(channel);
    }
  }

  private final ListenerConfig config;

  @SuppressWarnings("this-escape")
  protected TcpListenerChannel() {
    config = new ListenerConfig(this);
  }

  @Override
  final Socket.Kind kind() {
    return Socket.Kind.TCP_LISTENER;
  }

  @Override
  protected final SocketConfig options() {
    return config;
  }

  @Override
  public ServerSocketChannelConfig config() {
    return config;
  }

  @Override
  public @Nullable InetSocketAddress localAddress() {
    return (InetSocketAddress) super.localAddress();
  }

  @Override
  public @Nullable InetSocketAddress remoteAddress() {
    return null;
  }
}
