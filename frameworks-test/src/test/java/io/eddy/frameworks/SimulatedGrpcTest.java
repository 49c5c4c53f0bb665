package io.eddy.frameworks;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.ssl.util.SelfSignedCertificate;
import io.netty.sim.Chaos;
import io.netty.sim.Fault;
import io.netty.sim.Host;
import io.netty.sim.Simulation;
import io.netty.sim.junit.Simulate;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** An unchanged gRPC client and server, over TLS, repeat every packet and outcome for a seed. */
class SimulatedGrpcTest {
  private static SelfSignedCertificate certificate;

  @BeforeAll
  static void makeCertificate() throws Exception {
    certificate = new SelfSignedCertificate("server");
  }

  @AfterAll
  static void deleteCertificate() {
    certificate.delete();
  }

  /** Runs for a while, and returns what the two programs printed meanwhile. */
  private static List<String> printedDuring(Simulation sim, Duration time) {
    int before = sim.log().size();
    sim.runFor(time);
    List<String> lines = sim.log().stream().skip(before).filter(l -> l.contains("call ")).toList();
    lines.forEach(sim.host("client")::note); // So that two runs must print the same, too.
    return lines;
  }

  @Simulate(seeds = 2, twice = true)
  void deadlinesAndRetriesReplayUnderPartitionsAndCrashes(Simulation sim) {
    String chain = certificate.certificate().getPath();
    Host server =
        sim.host("server")
            .startMain(GrpcCounter.Server.class, chain, certificate.privateKey().getPath());
    Host client = sim.host("client").startMain(GrpcCounter.Client.class, "server", chain);

    List<String> calm = printedDuring(sim, ofSeconds(30));
    List<String> retried =
        calm.stream()
            .filter(line -> line.contains("refused"))
            .map(line -> line.substring(line.indexOf("call ")) + " OK")
            .toList();
    assertThat(calm).anyMatch(line -> retried.stream().anyMatch(line::contains));

    Fault partition = sim.faults().isolate(server);
    assertThat(printedDuring(sim, ofSeconds(10))).anyMatch(l -> l.endsWith("DEADLINE_EXCEEDED"));
    partition.end();
    assertThat(printedDuring(sim, ofSeconds(30))).anyMatch(line -> line.contains(" OK "));

    sim.faults().crash(server).endAfter(ofSeconds(5));
    assertThat(printedDuring(sim, ofSeconds(40)))
        .as("the count, which is a static field, starts again")
        .anyMatch(line -> line.endsWith(" OK 1"));

    sim.chaos().only(Chaos.Kind.PARTITION, Chaos.Kind.CRASH).every(ofSeconds(15));
    printedDuring(sim, ofMinutes(1));
    sim.heal();
    assertThat(printedDuring(sim, ofMinutes(2)).reversed().subList(0, 10))
        .as("%s is served again", client)
        .anyMatch(line -> line.contains(" OK "));
  }
}
