package io.eddy.resolver;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import java.io.Closeable;
import java.util.List;

/** Looks up host names. Any thread may call it, and it must not block. */
public interface NameResolver<T> extends Closeable {
  Future<T> resolve(String host);

  Future<T> resolve(String host, Promise<T> promise);

  /** All of the host's addresses, in the order to try them. */
  Future<List<T>> resolveAll(String host);

  Future<List<T>> resolveAll(String host, Promise<List<T>> promise);

  @Override
  void close();
}
