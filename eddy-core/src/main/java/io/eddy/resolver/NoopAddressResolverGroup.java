package io.eddy.resolver;

import io.eddy.util.concurrent.EventExecutor;
import java.net.SocketAddress;

/**
 * Leaves addresses as they are, for a pipeline that resolves them itself or through a proxy. Any
 * thread may call it.
 */
public final class NoopAddressResolverGroup extends AddressResolverGroup<SocketAddress> {
  public static final NoopAddressResolverGroup INSTANCE = new NoopAddressResolverGroup();

  private NoopAddressResolverGroup() {}

  @Override
  protected AddressResolver<SocketAddress> newResolver(EventExecutor executor) {
    return new NoopAddressResolver(executor);
  }
}
