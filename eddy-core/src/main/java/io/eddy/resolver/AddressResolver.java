package io.eddy.resolver;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import java.io.Closeable;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.List;

/**
 * Resolves addresses for one executor, on which its futures' listeners run. It must not block. Any
 * thread may call it.
 */
public interface AddressResolver<T extends SocketAddress> extends Closeable {
  /** Whether this resolver handles that type of address. */
  boolean isSupported(SocketAddress address);

  /**
   * Whether the address needs no lookup.
   *
   * @throws UnsupportedAddressTypeException unless {@link #isSupported}
   */
  boolean isResolved(SocketAddress address);

  /**
   * Looks up one address for the host, unless it is resolved already. The future has any failure,
   * such as {@link UnknownHostException}.
   */
  Future<T> resolve(SocketAddress address);

  /** Like {@link #resolve(SocketAddress)}, and completes the given promise. */
  Future<T> resolve(SocketAddress address, Promise<T> promise);

  /** All of the host's addresses, in the order to try them. */
  Future<List<T>> resolveAll(SocketAddress address);

  /** Like {@link #resolveAll(SocketAddress)}, and completes the given promise. */
  Future<List<T>> resolveAll(SocketAddress address, Promise<List<T>> promise);

  @Override
  void close();
}
