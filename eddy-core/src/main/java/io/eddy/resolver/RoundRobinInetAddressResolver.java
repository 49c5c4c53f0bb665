package io.eddy.resolver;

import static java.util.Objects.requireNonNull;

import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * Spreads connections over all of a host's addresses, by starting each answer at a random one. Any
 * thread may call it, and closing it closes the resolver that it asks.
 */
public class RoundRobinInetAddressResolver extends InetNameResolver {
  private final NameResolver<InetAddress> source;

  public RoundRobinInetAddressResolver(EventExecutor executor, NameResolver<InetAddress> source) {
    super(executor);
    this.source = requireNonNull(source, "nameResolver");
  }

  @Override
  protected void doResolve(String host, Promise<InetAddress> promise) throws Exception {
    answer(host, promise, List::getFirst);
  }

  @Override
  protected void doResolveAll(String host, Promise<List<InetAddress>> promise) throws Exception {
    answer(host, promise, all -> all);
  }

  private <T> void answer(String host, Promise<T> promise, Function<List<InetAddress>, T> pick) {
    Future<List<InetAddress>> lookup = source.resolveAll(host);
    lookup.addListener(_ -> {
      List<InetAddress> found = lookup.getNow();
      if (found == null || found.isEmpty()) {
        Throwable cause = lookup.cause();
        promise.tryFailure(cause != null ? cause : new UnknownHostException(host));
        return;
      }
      List<InetAddress> rotated = new ArrayList<>(found);
      Collections.rotate(rotated, executor().random().nextInt(found.size()));
      promise.trySuccess(pick.apply(rotated));
    });
  }

  @Override
  public void close() {
    source.close();
  }
}
