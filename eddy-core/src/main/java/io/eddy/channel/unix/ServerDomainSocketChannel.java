package io.eddy.channel.unix;

import io.eddy.channel.ServerChannel;
import org.jspecify.annotations.Nullable;

/** A Unix domain listener. Closing it removes its file. Any thread may call it. */
public interface ServerDomainSocketChannel extends ServerChannel {
  @Override
  @Nullable DomainSocketAddress localAddress();

  @Override
  @Nullable DomainSocketAddress remoteAddress();
}
