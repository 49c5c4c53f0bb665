package io.eddy.internal.socket;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelConfig;
import io.eddy.channel.unix.DomainSocketAddress;
import io.eddy.internal.driver.Socket;
import io.eddy.util.internal.Log;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** A Unix domain listener, with the JDK's type of address. Closing it removes its file. */
public abstract class UnixListenerChannel extends ListenerChannel {
  private static final Log LOG = new Log(Channel.class);

  private final SocketConfig config;

  @SuppressWarnings("this-escape")
  protected UnixListenerChannel() {
    config = new SocketConfig(this);
    closeFuture().addListener(_ -> removeFile());
  }

  private void removeFile() {
    try {
      if (local instanceof UnixDomainSocketAddress bound) Files.deleteIfExists(bound.getPath());
    } catch (IOException failure) {
      LOG.warn("The socket file of " + this + " could not be removed", failure);
    }
  }

  protected final @Nullable DomainSocketAddress domainAddress() {
    return UnixChannel.asDomainAddress(local);
  }

  @Override
  final Socket.Kind kind() {
    return Socket.Kind.UNIX_LISTENER;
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
