package io.eddy.channel.uring;

import io.eddy.channel.unix.DomainSocketAddress;
import io.eddy.channel.unix.ServerDomainSocketChannel;
import io.eddy.internal.socket.ConnectionChannel;
import io.eddy.internal.socket.UnixListenerChannel;
import org.jspecify.annotations.Nullable;

/**
 * A Unix domain listener that reports {@link DomainSocketAddress}es. It runs on any loop. Any
 * thread may call it.
 */
public final class IoUringServerDomainSocketChannel extends UnixListenerChannel
    implements ServerDomainSocketChannel {
  public IoUringServerDomainSocketChannel() {}

  @Override
  protected ConnectionChannel newChild() {
    return new IoUringDomainSocketChannel(this);
  }

  @Override
  public @Nullable DomainSocketAddress localAddress() {
    return domainAddress();
  }

  @Override
  public @Nullable DomainSocketAddress remoteAddress() {
    return null;
  }
}
