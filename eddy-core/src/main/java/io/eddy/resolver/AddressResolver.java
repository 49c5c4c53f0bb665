package io.eddy.resolver;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import java.io.Closeable;
import java.net.SocketAddress;
import java.util.List;

/**
 * Resolves addresses for one executor, on which its futures' listeners run. It must not block. Any
 * thread may call it.
 */
public interface AddressResolver<T extends SocketAddress> extends Closeable {
  boolean isSupported(SocketAddress address);

  boolean isResolved(SocketAddress address);

  /** The host's first address. */
  Future<T> resolve(SocketAddress address);

  Future<T> resolve(SocketAddress address, Promise<T> promise);

  /** All of the host's addresses, in the order to try them. */
  Future<List<T>> resolveAll(SocketAddress address);

  Future<List<T>> resolveAll(SocketAddress address, Promise<List<T>> promise);

  @Override
  void close();
}
