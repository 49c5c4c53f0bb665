package io.eddy.resolver;

import io.eddy.util.concurrent.EventExecutor;
import java.io.Closeable;
import java.net.SocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps one resolver for each executor, until that ends. Any thread may call it. */
public abstract class AddressResolverGroup<T extends SocketAddress> implements Closeable {
  private final Map<EventExecutor, AddressResolver<T>> resolvers = new ConcurrentHashMap<>();

  protected AddressResolverGroup() {}

  /** Makes the resolver for an executor. The group closes it when that executor terminates. */
  protected abstract AddressResolver<T> newResolver(EventExecutor executor) throws Exception;

  /**
   * The executor's resolver, which is made on first use.
   *
   * @throws IllegalStateException if {@link #newResolver} fails
   */
  public AddressResolver<T> getResolver(EventExecutor executor) {
    AddressResolver<T> known = resolvers.get(executor);
    if (known != null) return known;
    AddressResolver<T> made;
    try {
      made = newResolver(executor);
    } catch (Exception failure) {
      throw new IllegalStateException("Could not make a resolver for " + executor, failure);
    }
    known = resolvers.putIfAbsent(executor, made);
    if (known != null) {
      made.close();
      return known;
    }
    executor
        .terminationFuture()
        .addListener(ended -> {
          if (ended.isSuccess()) close(executor);
        });
    return made;
  }

  private void close(EventExecutor executor) {
    AddressResolver<T> resolver = resolvers.remove(executor);
    if (resolver != null) resolver.close();
  }

  @Override
  public void close() {
    resolvers.keySet().forEach(this::close);
  }
}
