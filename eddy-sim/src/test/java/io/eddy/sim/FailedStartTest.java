package io.eddy.sim;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.programs.Greeter;
import io.eddy.sim.junit.Simulate;
import java.io.EOFException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A program that a fault keeps from starting is started again. One that is broken fails the run.
 */
class FailedStartTest {
  private static long greetings(Simulation sim) {
    return sim.log().stream().filter(line -> line.endsWith("Hello, peer")).count();
  }

  @Simulate(seeds = 3)
  void aRestartOnAFullDiskIsTriedUntilThereIsRoom(Simulation sim) {
    List<Long> starts = new ArrayList<>();
    Host store =
        sim.host("store")
            .start(host -> {
              var file = host.disk().getPath("/starts");
              Files.writeString(file, "x", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
              starts.add(sim.now().toSeconds());
            });
    sim.faults().fillDisk(store).endAfter(ofMillis(3500));
    sim.faults().kill(store).endAfter(ofSeconds(1));
    sim.runFor(ofSeconds(10));
    assertThat(starts).containsExactly(0L, 4L);
  }

  @Simulate(seeds = 1)
  void aRestartThatStillFailsAfterTheFaultsFailsTheRun(Simulation sim) {
    var starts = new AtomicInteger();
    Host store =
        sim.host("store")
            .start(_ -> {
              if (starts.incrementAndGet() > 1) throw new EOFException("a torn record");
            });
    sim.faults().isolate(store).endAfter(ofMillis(1500));
    sim.faults().crash(store).endAfter(ofSeconds(1));
    assertThatThrownBy(() -> sim.runFor(ofSeconds(10))).hasMessage("a torn record");
    assertThat(starts).hasValue(3);
  }

  @Simulate(seeds = 1)
  void aMainThatThrowsWithoutAFaultFailsTheRun(Simulation sim) {
    sim.host("host").startMain(Greeter.class, "nobody");
    assertThatThrownBy(() -> sim.runFor(ofSeconds(1)))
        .hasMessageContaining("Greeter.main on host threw java.net.UnknownHostException");
  }

  @Simulate(seeds = 1)
  void aMainMayThrowWhatIsAllowed(Simulation sim) {
    sim.allow(UnknownHostException.class);
    sim.host("host").startMain(Greeter.class, "peer");
    sim.after(ofMillis(2500), () -> sim.host("peer"));
    sim.runFor(ofSeconds(10));
    assertThat(greetings(sim)).isOne();
  }

  @Simulate(seeds = 3)
  void aMainThatAFaultEndsRunsAgainUnlessItsProcessLives(Simulation sim) {
    sim.host("peer");
    Host exits = sim.host("exits");
    Host lives = sim.host("lives");
    sim.faults().failLookups(exits, 1).endAfter(ofMillis(2500));
    sim.faults().failLookups(lives, 1).endAfter(ofMillis(2500));
    exits.startMain(Greeter.class, "peer");
    lives.startMain(Greeter.class, "peer", "with a thread");
    sim.runFor(ofSeconds(10));
    assertThat(greetings(sim)).isOne();
    assertThat(sim.log()).anyMatch(line -> line.endsWith("exits] Hello, peer"));
  }
}
