package io.eddy.bootstrap;

import io.eddy.channel.Channel;
import io.eddy.resolver.AddressResolverGroup;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** A live, read-only view of a {@link Bootstrap}. Any thread may call it. */
public final class BootstrapConfig extends AbstractBootstrapConfig<Bootstrap, Channel> {
  BootstrapConfig(Bootstrap bootstrap) {
    super(bootstrap);
  }

  public @Nullable SocketAddress remoteAddress() {
    return bootstrap.remoteAddress;
  }

  public AddressResolverGroup<?> resolver() {
    return bootstrap.resolvers;
  }
}
