package io.eddy.resolver;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.util.concurrent.ImmediateEventExecutor;
import io.eddy.util.concurrent.Promise;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostsFileTest {
  private static final String HOSTS =
      """
      # A comment
      127.0.0.1\tlocalhost Box # not-a-name
        127.0.0.2 box
      ::1 box
      nonsense other
      127.0.0.3

      """;

  private static InetAddress ip(String literal) {
    return InetAddress.ofLiteral(literal);
  }

  @Test
  void namesAreFoundInAnyCaseWithThePreferredVersionFirst() throws IOException {
    var hosts =
        new DefaultHostsFileEntriesResolver(
            HostsFileEntriesProvider.parser().parse(new StringReader(HOSTS)));
    assertThat(hosts.addresses("BOX", ResolvedAddressTypes.IPV6_PREFERRED))
        .containsExactly(ip("::1"), ip("127.0.0.1"), ip("127.0.0.2"));
    assertThat(hosts.address("box", ResolvedAddressTypes.IPV4_ONLY)).isEqualTo(ip("127.0.0.1"));
    assertThat(hosts.address("localhost", ResolvedAddressTypes.IPV6_ONLY)).isNull();
  }

  @Test
  void commentsBadLinesAndAMissingFileGiveNoEntries(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("hosts");
    assertThat(HostsFileParser.parse(file.toFile()).inet4Entries()).isEmpty();
    Files.writeString(file, HOSTS);
    assertThat(HostsFileParser.parse(file.toFile()).inet4Entries())
        .containsOnlyKeys("localhost", "box");
  }

  @Test
  void roundRobinComesToEveryAddress() {
    var executor = ImmediateEventExecutor.INSTANCE;
    List<InetAddress> all = List.of(ip("127.0.0.1"), ip("127.0.0.2"), ip("127.0.0.3"));
    var source =
        new InetNameResolver(executor) {
          @Override
          protected void doResolve(String host, Promise<InetAddress> promise) {
            promise.setSuccess(all.getFirst());
          }

          @Override
          protected void doResolveAll(String host, Promise<List<InetAddress>> promise) {
            promise.setSuccess(host.equals("box") ? all : List.of());
          }
        };
    try (var resolver = new RoundRobinInetAddressResolver(executor, source)) {
      Set<InetAddress> seen = new HashSet<>();
      for (int i = 0; i < 200; i++) seen.add(resolver.resolve("box").getNow());
      assertThat(seen).hasSameElementsAs(all);
      assertThat(resolver.resolveAll("box").getNow()).hasSameElementsAs(all);
      assertThat(resolver.resolve("other").cause()).isInstanceOf(UnknownHostException.class);
    }
  }
}
