package io.eddy.resolver;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.internal.NameService;
import java.net.InetSocketAddress;

/** Gives each executor a {@link DefaultNameResolver}. Any thread may call it. */
public final class DefaultAddressResolverGroup extends AddressResolverGroup<InetSocketAddress> {
  public static final DefaultAddressResolverGroup INSTANCE = new DefaultAddressResolverGroup();

  private DefaultAddressResolverGroup() {}

  @Override
  public AddressResolver<InetSocketAddress> getResolver(EventExecutor executor) {
    // Not kept: a simulated loop may crash, and so never terminate.
    return executor instanceof NameService ? newResolver(executor) : super.getResolver(executor);
  }

  @Override
  protected AddressResolver<InetSocketAddress> newResolver(EventExecutor executor) {
    return new DefaultNameResolver(executor).asAddressResolver();
  }
}
