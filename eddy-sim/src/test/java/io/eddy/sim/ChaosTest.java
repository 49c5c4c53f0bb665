package io.eddy.sim;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.ChannelFuture;
import io.eddy.channel.EventLoopGroup;
import io.eddy.sim.Chaos.Kind;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ChaosTest {
  /** Two hosts that look up names, connect, send, make notes and use a disk. */
  static void chatter(Simulation sim) {
    sim.host("server")
        .start(
            host -> Wires.listen(host.group(), child -> child.pipeline().addLast(Handlers.echo())));
    sim.host("client")
        .start(host -> {
          EventLoopGroup group = host.group();
          Runnable visit =
              () -> {
                host.note("visits");
                ChannelFuture connect = Wires.dial(group, "server", new Recorder());
                connect.addListener(_ ->
                    connect
                        .channel()
                        .writeAndFlush(TestStream.buffer(0, 10))
                        .addListener(_ -> connect.channel().close()));
                group.submit(() ->
                    Files.writeString(
                        host.disk().getPath("f"),
                        "x",
                        StandardOpenOption.CREATE,
                        StandardOpenOption.SYNC));
              };
          group.scheduleAtFixedRate(visit, 0, 200, MILLISECONDS);
        });
  }

  /** The strikes of each of 100 seeds, in ten seconds. */
  private static List<List<Strike>> strikes(Consumer<Simulation> startChaos) {
    List<List<Strike>> runs = new ArrayList<>();
    new Search()
        .withoutAgent()
        .run(sim -> {
          chatter(sim);
          startChaos.accept(sim);
          sim.runFor(ofSeconds(10));
          runs.add(sim.script.strikes());
        });
    return runs;
  }

  private static boolean isNetwork(Strike strike) {
    return strike.length() == Strike.THROUGHOUT;
  }

  @Test
  void seedsRangeFromCalmToAStormAndEachHasItsOwnMix() {
    List<List<Strike>> runs = strikes(Simulation::chaos);
    assertThat(runs).anyMatch(run -> run.size() < 4).anyMatch(run -> run.size() > 300);
    assertThat(runs)
        .anyMatch(run -> run.stream().anyMatch(ChaosTest::isNetwork))
        .anyMatch(run -> run.stream().noneMatch(ChaosTest::isNetwork))
        .anyMatch(run -> run.size() > 100 && run.stream().noneMatch(s -> s.kind() == Kind.CRASH));
    List<Strike> all = runs.stream().flatMap(List::stream).toList();
    assertThat(all).extracting(Strike::kind).containsAll(EnumSet.allOf(Kind.class));
    assertThat(all).extracting(Strike::aim).containsAll(EnumSet.allOf(Moments.Moment.class));
  }

  @Test
  void theSettingsThatATestGivesHoldInEverySeed() {
    List<List<Strike>> runs =
        strikes(sim -> {
          sim.chaos()
              .only(Kind.CRASH, Kind.PAUSE)
              .among(List.of(sim.host("server")))
              .every(ofMillis(100))
              .lastingUpTo(ofMillis(20));
          sim.always("the client is spared", sim.host("client")::isUp);
        });
    for (List<Strike> run : runs) {
      assertThat(run).hasSizeBetween(70, 130).noneMatch(ChaosTest::isNetwork);
      assertThat(run).extracting(Strike::kind).isSubsetOf(Kind.CRASH, Kind.PAUSE);
      assertThat(run).allMatch(strike -> strike.length() <= 20_000);
    }
  }

  @Test
  void theTestsConditionsOverrideTheSeedsNetworkEvenIfTheyComeLater() {
    try (var sim = new Simulation(1, "0:0:degrade::0:1")) {
      Wires.listen(sim.host("server").group(), child -> child.pipeline().addLast(new Recorder()));
      EventLoopGroup group = sim.host("client").group();
      sim.chaos();
      sim.runFor(ofMillis(1));
      assertThat(sim.script.descriptions()).singleElement().asString().contains("network");
      sim.conditions(Conditions.LAN.withLatency(ofSeconds(1), Duration.ZERO));
      Wires.connect(group, "server", new Recorder());
      assertThat(sim.now()).isBetween(ofMillis(2000), ofMillis(2002));
    }
  }

  @Test
  void aFaultAimedAtAWriteStrikesItsWriterBeforeTheForceEnds() {
    for (int details = 0; details < 20; details++) {
      try (var sim = new Simulation(1, "0:1000:kill:write:10000000:" + details)) {
        Host writer = sim.host("writer");
        sim.host("other");
        boolean[] forcing = {false};
        for (int i = 1; i <= 5; i++) {
          writer
              .group()
              .schedule(
                  () -> {
                    forcing[0] = true;
                    Files.writeString(
                        writer.disk().getPath("f"),
                        "x",
                        StandardOpenOption.CREATE,
                        StandardOpenOption.SYNC);
                    forcing[0] = false;
                    return null;
                  },
                  100L * i,
                  MILLISECONDS);
        }
        sim.chaos();
        sim.runFor(ofSeconds(1));
        assertThat(writer.isUp()).isFalse();
        assertThat(forcing[0]).isTrue();
      }
    }
  }

  @Test
  void theScriptOfARunReplaysThatRunExactly() {
    for (long seed = 1; seed <= 30; seed++) {
      List<Long> fingerprints = new ArrayList<>();
      String[] script = {null};
      for (int run = 0; run < 2; run++) {
        new Search()
            .replay(seed, script[0])
            .run(sim -> {
              chatter(sim);
              sim.chaos();
              sim.runFor(ofSeconds(3));
              script[0] = Strike.format(sim.script.strikes());
              fingerprints.add(sim.fingerprint());
            });
      }
      assertThat(fingerprints.getLast()).as("seed %d", seed).isEqualTo(fingerprints.getFirst());
    }
  }
}
