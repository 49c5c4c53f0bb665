package io.eddy.resolver;

import io.eddy.util.concurrent.EventExecutor;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A base for resolvers of IP addresses. Any thread may call it. */
public abstract class InetNameResolver extends SimpleNameResolver<InetAddress> {
  protected InetNameResolver(EventExecutor executor) {
    super(executor);
  }

  /** What an {@link AddressResolverGroup} hands out. Closing it closes this. */
  public AddressResolver<InetSocketAddress> asAddressResolver() {
    return new InetSocketAddressResolver(executor(), this);
  }
}
