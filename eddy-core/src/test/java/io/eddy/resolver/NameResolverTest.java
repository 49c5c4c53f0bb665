package io.eddy.resolver;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.util.NetUtil;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.Promise;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.List;
import org.junit.jupiter.api.Test;

class NameResolverTest extends OnEveryDriver {
  private static class Directory extends InetNameResolver {
    boolean closed;

    Directory(EventExecutor executor) {
      super(executor);
    }

    @Override
    protected void doResolve(String host, Promise<InetAddress> promise)
        throws UnknownHostException {
      if (!host.equals("service.test")) throw new UnknownHostException(host);
      promise.setSuccess(NetUtil.LOCALHOST);
    }

    @Override
    protected void doResolveAll(String host, Promise<List<InetAddress>> promise)
        throws UnknownHostException {
      if (!host.equals("service.test")) throw new UnknownHostException(host);
      executor().execute(() -> promise.setSuccess(List.of(NetUtil.LOCALHOST)));
    }

    @Override
    public void close() {
      closed = true;
    }
  }

  @Test
  void aBootstrapConnectsByAProgramsOwnResolver() throws Exception {
    var address = (InetSocketAddress) net.serve(net.loop(), _ -> {});
    var directories =
        new AddressResolverGroup<InetSocketAddress>() {
          @Override
          protected AddressResolver<InetSocketAddress> newResolver(EventExecutor executor) {
            return new Directory(executor) {
              @Override
              protected void doResolveAll(String host, Promise<List<InetAddress>> promise) {}
            }.asAddressResolver();
          }
        };
    Bootstrap client = new Bootstrap().group(net.loop()).resolver(directories).handler(_ -> {});
    assertThat(client.connect("service.test", address.getPort()).sync().channel().remoteAddress())
        .isEqualTo(address);
    assertThat(client.connect("absent.test", 1).await().cause())
        .isInstanceOf(UnknownHostException.class)
        .hasMessage("absent.test");
  }

  @Test
  void onlyUnresolvedAddressesOfItsTypeAreLookedUp() throws Exception {
    var directory = new Directory(net.loop().next());
    var known = new InetSocketAddress(NetUtil.LOCALHOST, 7);
    try (var resolver = directory.asAddressResolver()) {
      assertThat(resolver.resolve(known).get()).isSameAs(known);
      assertThat(resolver.resolve(InetSocketAddress.createUnresolved("service.test", 7)).get())
          .isEqualTo(known);
      assertThat(resolver.resolveAll(UnixDomainSocketAddress.of("socket")).cause())
          .isInstanceOf(UnsupportedAddressTypeException.class);
    }
    assertThat(directory.closed).isTrue();
  }
}
