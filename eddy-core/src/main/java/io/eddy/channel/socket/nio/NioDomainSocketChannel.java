package io.eddy.channel.socket.nio;

import io.eddy.channel.ServerChannel;
import io.eddy.internal.socket.UnixChannel;
import java.net.UnixDomainSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A Unix domain connection that reports {@link UnixDomainSocketAddress}es. It runs on any loop. Any
 * thread may call it, and a write takes over its message.
 */
public final class NioDomainSocketChannel extends UnixChannel {
  public NioDomainSocketChannel() {
    this(null);
  }

  NioDomainSocketChannel(@Nullable ServerChannel parent) {
    super(parent);
  }
}
