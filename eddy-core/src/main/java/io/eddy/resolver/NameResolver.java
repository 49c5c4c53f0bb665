package io.eddy.resolver;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import java.io.Closeable;
import java.net.UnknownHostException;
import java.util.List;

/** Looks up host names. Any thread may call it, and it must not block. */
public interface NameResolver<T> extends Closeable {
  /**
   * Looks up one address for the host. The future has any failure, such as {@link
   * UnknownHostException}.
   */
  Future<T> resolve(String host);

  /** Like {@link #resolve(String)}, and completes the given promise. */
  Future<T> resolve(String host, Promise<T> promise);

  /** All of the host's addresses, in the order to try them. */
  Future<List<T>> resolveAll(String host);

  /** Like {@link #resolveAll(String)}, and completes the given promise. */
  Future<List<T>> resolveAll(String host, Promise<List<T>> promise);

  @Override
  void close();
}
