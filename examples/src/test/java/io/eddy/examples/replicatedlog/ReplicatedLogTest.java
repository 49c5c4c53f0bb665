package io.eddy.examples.replicatedlog;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.sim.Search;
import io.eddy.sim.Simulation;
import io.eddy.sim.junit.Simulate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReplicatedLogTest {
  @Simulate(seeds = 20, twice = true, agent = false)
  void theSoundLogKeepsItsPromises(Simulation sim) {
    Cluster.run(sim, Bug.NONE, true);
  }

  /** Fails, to show a report and its shrinking, so it runs only when asked for by name. */
  @Simulate(seeds = 200, agent = false)
  @EnabledIfSystemProperty(named = "test", matches = ".*#forgetful.*")
  void forgetfulReplicasKeepTheirPromises(Simulation sim) {
    Cluster.run(sim, Bug.FORGOTTEN_VOTE, true);
  }

  @ParameterizedTest
  @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
  @Timeout(300)
  void defaultChaosFindsEachBugAndShrinksItToAHandfulOfFaults(Bug bug) {
    new Search().seeds(3).run(sim -> Cluster.run(sim, bug, false));
    // With time to spare, the result does not depend on the machine's speed.
    Search.Result found =
        new Search()
            .withoutAgent()
            .seeds(200)
            .shrinkingFor(ofMinutes(4))
            .find(sim -> Cluster.run(sim, bug, true));
    Search.Failure shrunk = found.shrunk();
    assertThat(shrunk).isNotNull();
    assertThat(shrunk.faults()).hasSizeBetween(1, 5);

    Search replay = new Search().withoutAgent().replay(shrunk.seed(), shrunk.script());
    assertThat(replay.find(sim -> Cluster.run(sim, bug, true)).first().cause())
        .hasToString(shrunk.cause().toString());
    assertThat(replay.find(sim -> Cluster.run(sim, Bug.NONE, true)).first()).isNull();
  }

  @Test
  void onARealDiskTheJournalRecoversAllButATornLine(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("log");
    try (var journal = new Journal(file)) {
      journal.setVote(2, "ash");
      journal.setEntry(1, new Entry(1, "replaced"));
      journal.setEntry(1, new Entry(2, "two words"));
    }
    Files.writeString(file, "\0\0\0\0\0\0\0\0ENTRY 2 2 torn\n", StandardOpenOption.APPEND);
    try (var journal = new Journal(file)) {
      assertThat(journal.vote()).isEqualTo("ash");
      assertThat(journal.size()).isOne();
      assertThat(journal.entry(1)).isEqualTo(new Entry(2, "two words"));
    }
  }
}
