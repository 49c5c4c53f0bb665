package io.eddy.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.benchmarks.load.ClosedLoop;
import io.eddy.benchmarks.load.Shape;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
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
}
