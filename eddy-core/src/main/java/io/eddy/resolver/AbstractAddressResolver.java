package io.eddy.resolver;

import static java.util.Objects.requireNonNull;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.internal.TypeArguments;
import java.net.SocketAddress;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.List;
import java.util.function.Function;

/**
 * A base for resolvers of one type of address. Lookups start on the caller's thread, which they
 * must not block. Any thread may call it.
 */
public abstract class AbstractAddressResolver<T extends SocketAddress>
    implements AddressResolver<T> {
  private static final TypeArguments ADDRESS_TYPES =
      new TypeArguments(AbstractAddressResolver.class, 0);

  private final EventExecutor executor;
  private final Class<? extends T> addressType;

  @SuppressWarnings("unchecked") // It is the class that the subclass gave for T.
  protected AbstractAddressResolver(EventExecutor executor) {
    this.executor = requireNonNull(executor, "executor");
    addressType = (Class<? extends T>) ADDRESS_TYPES.get(getClass());
  }

  protected AbstractAddressResolver(EventExecutor executor, Class<? extends T> addressType) {
    this.executor = requireNonNull(executor, "executor");
    this.addressType = requireNonNull(addressType, "addressType");
  }

  /** Whether an address of the supported type needs no lookup. */
  protected abstract boolean doIsResolved(T address);

  /**
   * Starts to look up one address, and completes the promise from any thread. It must not block,
   * and what it throws fails the promise.
   */
  protected abstract void doResolve(T unresolved, Promise<T> promise) throws Exception;

  /** Like {@link #doResolve}, for all of the host's addresses, in the order to try them. */
  protected abstract void doResolveAll(T unresolved, Promise<List<T>> promise) throws Exception;

  protected EventExecutor executor() {
    return executor;
  }

  @Override
  public boolean isSupported(SocketAddress address) {
    return addressType.isInstance(address);
  }

  @Override
  public final boolean isResolved(SocketAddress address) {
    if (!isSupported(address)) throw new UnsupportedAddressTypeException();
    return doIsResolved(addressType.cast(address));
  }

  @Override
  public final Future<T> resolve(SocketAddress address) {
    return resolve(address, executor().newPromise());
  }

  @Override
  public final Future<T> resolve(SocketAddress address, Promise<T> promise) {
    return Lookup.run(unlessResolved(this::doResolve, known -> known), address, promise);
  }

  @Override
  public final Future<List<T>> resolveAll(SocketAddress address) {
    return resolveAll(address, executor().newPromise());
  }

  @Override
  public final Future<List<T>> resolveAll(SocketAddress address, Promise<List<T>> promise) {
    return Lookup.run(unlessResolved(this::doResolveAll, List::of), address, promise);
  }

  private <A> Lookup<SocketAddress, A> unlessResolved(
      Lookup<T, A> lookup, Function<T, A> asAnswer) {
    return (address, promise) -> {
      if (isResolved(address)) promise.trySuccess(asAnswer.apply(addressType.cast(address)));
      else lookup.start(addressType.cast(address), promise);
    };
  }

  @Override
  public void close() {}
}
