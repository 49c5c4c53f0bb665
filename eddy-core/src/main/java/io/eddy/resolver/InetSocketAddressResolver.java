package io.eddy.resolver;

import static java.util.Objects.requireNonNull;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Function;

/**
 * Resolves the host with a {@link NameResolver}, which it owns, and keeps the port. Any thread may
 * call it.
 */
public class InetSocketAddressResolver extends AbstractAddressResolver<InetSocketAddress> {
  private final NameResolver<InetAddress> names;

  public InetSocketAddressResolver(EventExecutor executor, NameResolver<InetAddress> names) {
    super(executor, InetSocketAddress.class);
    this.names = requireNonNull(names, "names");
  }

  @Override
  protected boolean doIsResolved(InetSocketAddress address) {
    return !address.isUnresolved();
  }

  @Override
  protected void doResolve(InetSocketAddress unresolved, Promise<InetSocketAddress> promise)
      throws Exception {
    relay(
        names.resolve(unresolved.getHostString()),
        promise,
        host -> new InetSocketAddress(host, unresolved.getPort()));
  }

  @Override
  protected void doResolveAll(
      InetSocketAddress unresolved, Promise<List<InetSocketAddress>> promise) throws Exception {
    relay(
        names.resolveAll(unresolved.getHostString()),
        promise,
        hosts ->
            hosts.stream().map(host -> new InetSocketAddress(host, unresolved.getPort())).toList());
  }

  private static <F, A> void relay(Future<F> found, Promise<A> promise, Function<F, A> withPort) {
    Lookup<Future<F>, A> finish =
        (done, answer) ->
            answer.trySuccess(
                withPort.apply(
                    requireNonNull(
                        done.syncUninterruptibly().getNow(), "The NameResolver gave no address")));
    if (found.isDone()) Lookup.run(finish, found, promise);
    else found.addListener(_ -> Lookup.run(finish, found, promise));
  }

  @Override
  public void close() {
    names.close();
  }
}
