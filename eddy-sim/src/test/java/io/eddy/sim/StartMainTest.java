package io.eddy.sim;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.programs.Census;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StartMainTest {
  private static List<String> census(long seed) {
    List<String> printed = new ArrayList<>();
    new Search()
        .replay(seed, null)
        .run(sim -> {
          sim.host("ash").startMain(Census.class, "first");
          sim.host("birch").startMain(Census.class, "second");
          sim.runFor(ofMinutes(2));
          sim.faults().crash(sim.host("ash")).endAfter(ofSeconds(1));
          sim.runFor(ofMinutes(2));
          sim.log().forEach(line -> printed.add(line.substring(line.indexOf("] ") + 2)));
        });
    return printed;
  }

  @Test
  void eachStartHasItsOwnStaticFields() {
    assertThat(census(1))
        .map(line -> line.substring(0, line.indexOf(" [")))
        .containsExactlyInAnyOrder(
            "first ash start 1 of census",
            "second birch start 1 of census",
            "first ash start 1 of census");
  }

  @Test
  void theSeedDecidesTheOrderOfHashTables() {
    assertThat(census(1)).isEqualTo(census(1)).doesNotContainAnyElementsOf(census(2));
  }

  @Test
  void aClassWithoutMainIsRefusedAtOnce() {
    try (var sim = new Simulation(1)) {
      assertThatThrownBy(() -> sim.host("host").startMain(String.class))
          .hasMessageContaining("java.lang.String declares no main method");
    }
  }

  @Test
  void itNeedsTheAgent() {
    try (var sim = Simulation.withoutAgent(1)) {
      assertThatThrownBy(() -> sim.host("host").startMain(Census.class))
          .hasMessageContaining("needs a simulation that has the agent");
    }
  }
}
