package io.eddy.internal.socket;

import io.eddy.channel.socket.ServerSocketChannel;
import io.eddy.channel.socket.SocketChannel;
import io.eddy.channel.socket.SocketChannelConfig;
import io.eddy.internal.driver.Socket;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The TCP connection behind each driver's name for it. */
public abstract class TcpChannel extends ConnectionChannel implements SocketChannel {
  private static final class TcpConfig extends SocketConfig implements SocketChannelConfig {
    TcpConfig(TcpChannel channel) {
      super(channel);
    }
  }

  private final TcpConfig config;

  @SuppressWarnings("this-escape")
  protected TcpChannel(@Nullable ServerSocketChannel parent) {
    super(parent);
    config = new TcpConfig(this);
  }

  @Override
  final Socket.Kind kind() {
    return Socket.Kind.TCP;
  }

  @Override
  protected final SocketConfig options() {
    return config;
  }

  @Override
  public SocketChannelConfig config() {
    return config;
  }

  @Override
  public @Nullable ServerSocketChannel parent() {
    return (ServerSocketChannel) super.parent();
  }

  @Override
  public @Nullable InetSocketAddress localAddress() {
    return (InetSocketAddress) super.localAddress();
  }

  @Override
  public @Nullable InetSocketAddress remoteAddress() {
    return (InetSocketAddress) super.remoteAddress();
  }
}
