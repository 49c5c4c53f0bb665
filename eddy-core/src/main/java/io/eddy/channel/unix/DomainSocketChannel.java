package io.eddy.channel.unix;

import io.eddy.channel.socket.DuplexChannel;
import org.jspecify.annotations.Nullable;

/** A Unix domain connection. Any thread may call it, and a write takes over its message. */
public interface DomainSocketChannel extends DuplexChannel {
  @Override
  @Nullable DomainSocketAddress localAddress();

  @Override
  @Nullable DomainSocketAddress remoteAddress();
}
