package io.eddy.resolver;

import static java.util.Objects.requireNonNull;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import java.util.List;

/**
 * A base for name resolvers. Lookups start on the caller's thread, which they must not block. Any
 * thread may call it.
 */
public abstract class SimpleNameResolver<T> implements NameResolver<T> {
  private final EventExecutor executor;

  /** The executor runs the listeners of the futures. */
  protected SimpleNameResolver(EventExecutor executor) {
    this.executor = requireNonNull(executor, "executor");
  }

  /**
   * Starts to look up one address, and completes the promise from any thread. It must not block,
   * and what it throws fails the promise.
   */
  protected abstract void doResolve(String host, Promise<T> promise) throws Exception;

  /** Like {@link #doResolve}, for all of the host's addresses, in the order to try them. */
  protected abstract void doResolveAll(String host, Promise<List<T>> promise) throws Exception;

  protected EventExecutor executor() {
    return executor;
  }

  @Override
  public final Future<T> resolve(String host) {
    return resolve(host, executor().newPromise());
  }

  @Override
  public Future<T> resolve(String host, Promise<T> promise) {
    return Lookup.run(this::doResolve, host, promise);
  }

  @Override
  public final Future<List<T>> resolveAll(String host) {
    return resolveAll(host, executor().newPromise());
  }

  @Override
  public Future<List<T>> resolveAll(String host, Promise<List<T>> promise) {
    return Lookup.run(this::doResolveAll, host, promise);
  }

  @Override
  public void close() {}
}
