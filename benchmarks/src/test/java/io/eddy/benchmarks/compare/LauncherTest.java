package io.eddy.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.benchmarks.load.ClosedLoop;
import io.eddy.benchmarks.load.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@EnabledOnOs(OS.LINUX)
class LauncherTest {
  @ParameterizedTest
  @EnumSource
  void programsRunWithOnlyTheirOwnLibraryAndAnswerCorrectly(Library library) throws IOException {
    try (var launcher = new Launcher()) {
      assertThat(launcher.build(library).contains("netty-transport"))
          .isEqualTo(library == Library.NETTY);
      for (Workload workload :
          List.of(Workload.RPC_OFFLOAD, Workload.HTTP_PIPELINED, Workload.H2)) {
        Shape shape = workload.shape();
        var contender = new Contender(library, "nio");
        try (Child server =
            launcher.server(contender, List.of(), workload.service(), 2, shape.size())) {
          var load = new ClosedLoop(server.awaitAddress(), shape);
          long before = CpuClock.nanos(server.pid());
          assertThat(load.run(Duration.ZERO).getTotalCount()).isEqualTo(shape.connections());
          assertThat(load.run(Duration.ofMillis(100)).getTotalCount())
              .isGreaterThanOrEqualTo(shape.connections());
          assertThat(CpuClock.nanos(server.pid())).isGreaterThan(before);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TLS_HANDSHAKE", "HTTPS", "TLS_BULK"})
  void bothLibrariesAnswerCorrectlyOverTls(Workload workload) throws IOException {
    var settings = new Settings("nio", "nio", 0);
    settings.connections = 2;
    Shape shape = settings.override(workload.shape());
    var tls = new TlsOptions();
    tls.jdk = true; // The machine may have no libssl.
    try (var launcher = new Launcher();
        Children servers = launcher.tlsServers(settings, List.of(), workload, shape, tls)) {
      for (Child server : servers.all()) {
        var load = new ClosedLoop(server.awaitAddress(), shape);
        assertThat(load.run(Duration.ZERO).getTotalCount()).isEqualTo(2);
        assertThat(load.run(Duration.ofMillis(100)).getTotalCount()).isGreaterThanOrEqualTo(2);
      }
    }
  }

  @Test
  void aServerThatFallsBackToTheJdksTlsDoesNotStart() throws IOException {
    var tls = new TlsOptions();
    tls.libssl = Path.of("no-such-libssl.so");
    var settings = new Settings("nio", "", 0);
    Shape shape = Workload.HTTPS.shape();
    try (var launcher = new Launcher();
        Children servers = launcher.tlsServers(settings, List.of(), Workload.HTTPS, shape, tls)) {
      Child server = servers.get(new Contender(Library.EDDY, "nio"));
      assertThatThrownBy(server::awaitAddress).hasMessageContaining("ended without answering");
    }
  }
}
