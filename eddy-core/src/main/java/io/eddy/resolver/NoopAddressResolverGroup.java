package io.eddy.resolver;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Promise;
import java.net.SocketAddress;
import java.util.List;

/**
 * Leaves addresses as they are, for a pipeline that resolves them itself or through a proxy. Any
 * thread may call it.
 */
public final class NoopAddressResolverGroup extends AddressResolverGroup<SocketAddress> {
  public static final NoopAddressResolverGroup INSTANCE = new NoopAddressResolverGroup();

  private NoopAddressResolverGroup() {}

  @Override
  protected AddressResolver<SocketAddress> newResolver(EventExecutor executor) {
    return new AbstractAddressResolver<>(executor, SocketAddress.class) {
      @Override
      protected boolean doIsResolved(SocketAddress address) {
        return true;
      }

      @Override
      protected void doResolve(SocketAddress address, Promise<SocketAddress> promise) {
        promise.setSuccess(address);
      }

      @Override
      protected void doResolveAll(SocketAddress address, Promise<List<SocketAddress>> promise) {
        promise.setSuccess(List.of(address));
      }
    };
  }
}
