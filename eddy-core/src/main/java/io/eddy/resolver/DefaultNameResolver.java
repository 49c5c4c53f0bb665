package io.eddy.resolver;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.util.concurrent.DefaultThreadFactory;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Promise;
import io.eddy.util.internal.NameService;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;

/** Asks the JDK, on a few daemon threads that end when they are idle. Any thread may call it. */
public class DefaultNameResolver extends InetNameResolver {
  private static final int MOST_LOOKUPS_AT_ONCE = 32;

  // Platform threads, since a lookup blocks in native code and would pin a carrier.
  private static final ThreadPoolExecutor LOOKUPS =
      new ThreadPoolExecutor(
          MOST_LOOKUPS_AT_ONCE,
          MOST_LOOKUPS_AT_ONCE,
          1,
          SECONDS,
          new LinkedBlockingQueue<>(),
          new DefaultThreadFactory("eddy-resolver", true));

  static {
    LOOKUPS.allowCoreThreadTimeOut(true);
  }

  public DefaultNameResolver(EventExecutor executor) {
    super(executor);
  }

  @Override
  protected void doResolve(String host, Promise<InetAddress> promise) throws Exception {
    lookUp(host, promise, List::getFirst);
  }

  @Override
  protected void doResolveAll(String host, Promise<List<InetAddress>> promise) throws Exception {
    lookUp(host, promise, all -> all);
  }

  private <A> void lookUp(String host, Promise<A> promise, Function<List<InetAddress>, A> pick) {
    try {
      promise.trySuccess(pick.apply(List.of(InetAddress.ofLiteral(host))));
    } catch (IllegalArgumentException isAName) {
      NameService names = executor() instanceof NameService own ? own : InetAddress::getAllByName;
      Executor thread = names == executor() ? executor() : LOOKUPS;
      Lookup<String, A> ask =
          (name, answer) -> answer.trySuccess(pick.apply(List.of(names.lookUp(name))));
      Runnable lookup = () -> Lookup.run(ask, host, promise);
      long delay = names.lookUpNanos();
      if (delay == 0) thread.execute(lookup);
      // As the timer's listener, it also runs if a shutdown cancels the timer.
      else executor().schedule(() -> {}, delay, NANOSECONDS).addListener(_ -> lookup.run());
    }
  }
}
