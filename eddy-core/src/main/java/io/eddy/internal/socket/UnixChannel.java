package io.eddy.internal.socket;

import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ServerChannel;
import io.eddy.channel.socket.DuplexChannelConfig;
import io.eddy.channel.unix.DomainSocketAddress;
import io.eddy.internal.driver.Socket;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** A Unix domain connection, with the JDK's type of address. */
public abstract class UnixChannel extends ConnectionChannel {
  private static final class UnixConfig extends SocketConfig implements DuplexChannelConfig {
    UnixConfig(UnixChannel channel) {
      super(channel);
    }
  }

  private final UnixConfig config;

  @SuppressWarnings("this-escape")
  protected UnixChannel(@Nullable ServerChannel parent) {
    super(parent);
    config = new UnixConfig(this);
  }

  protected static @Nullable DomainSocketAddress asDomainAddress(@Nullable SocketAddress address) {
    return address == null ? null : new DomainSocketAddress(address.toString());
  }

  @Override
  final Socket.Kind kind() {
    return Socket.Kind.UNIX;
  }

  @Override
  protected final SocketConfig options() {
    return config;
  }

  @Override
  public ChannelConfig config() {
    return config;
  }
}
