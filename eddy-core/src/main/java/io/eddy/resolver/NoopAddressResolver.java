package io.eddy.resolver;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Promise;
import java.net.SocketAddress;
import java.util.List;

/** Leaves every address as it is. Any thread may call it. */
public class NoopAddressResolver extends AbstractAddressResolver<SocketAddress> {
  public NoopAddressResolver(EventExecutor executor) {
    super(executor, SocketAddress.class);
  }

  @Override
  protected boolean doIsResolved(SocketAddress address) {
    return true;
  }

  @Override
  protected void doResolve(SocketAddress address, Promise<SocketAddress> promise) throws Exception {
    promise.setSuccess(address);
  }

  @Override
  protected void doResolveAll(SocketAddress address, Promise<List<SocketAddress>> promise)
      throws Exception {
    promise.setSuccess(List.of(address));
  }
}
