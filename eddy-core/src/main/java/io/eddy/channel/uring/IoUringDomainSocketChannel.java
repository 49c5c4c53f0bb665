package io.eddy.channel.uring;

import io.eddy.channel.ServerChannel;
import io.eddy.channel.unix.DomainSocketAddress;
import io.eddy.channel.unix.DomainSocketChannel;
import io.eddy.internal.socket.UnixChannel;
import org.jspecify.annotations.Nullable;

/**
 * A Unix domain connection that reports {@link DomainSocketAddress}es. It runs on any loop. Any
 * thread may call it, and a write takes over its message.
 */
public final class IoUringDomainSocketChannel extends UnixChannel implements DomainSocketChannel {
  public IoUringDomainSocketChannel() {
    this(null);
  }

  IoUringDomainSocketChannel(@Nullable ServerChannel parent) {
    super(parent);
  }

  @Override
  public @Nullable DomainSocketAddress localAddress() {
    return asDomainAddress(super.localAddress());
  }

  @Override
  public @Nullable DomainSocketAddress remoteAddress() {
    return asDomainAddress(super.remoteAddress());
  }
}
