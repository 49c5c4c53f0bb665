package io.eddy.sim;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.sim.Chaos.Kind;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchTest {
  /** Fails once one host has been restarted twice. */
  private static void restartsTwice(Simulation sim) {
    var starts = new AtomicInteger();
    sim.host("other");
    sim.host("host").start(_ -> assertThat(starts.incrementAndGet()).isLessThan(3));
    sim.chaos();
    sim.runFor(ofSeconds(30));
  }

  @Test
  void aFailureIsShrunkToTheFaultsThatItNeedsAndReplays() {
    Search.Result result = new Search().find(SearchTest::restartsTwice);
    Search.Failure shrunk = result.shrunk();
    assertThat(result.first().faults()).hasSizeGreaterThan(2);
    assertThat(shrunk.faults())
        .hasSize(2)
        .allMatch(fault -> fault.matches(".*(crash|kill) host.*"));
    assertThat(shrunk.time()).isLessThan(result.first().time().dividedBy(2));
    try (var sim = new Simulation(shrunk.seed(), shrunk.script())) {
      assertThatThrownBy(() -> restartsTwice(sim)).hasMessage(shrunk.cause().getMessage());
      assertThat(sim.now()).isEqualTo(shrunk.time());
    }
    assertThatThrownBy(() -> new Search().run(SearchTest::restartsTwice))
        .hasMessageContainingAll(
            "Seed " + result.first().seed() + " failed", "shrunk to 2 of", shrunk.script());
  }

  @Test
  void shrinkingDoesNotSlipToAnotherFailure() {
    Search.Scenario alsoFailsWhenCalm =
        sim -> {
          restartsTwice(sim);
          assertThat(sim.script.strikes()).as("another failure").isNotEmpty();
        };
    assertThat(new Search().find(alsoFailsWhenCalm).shrunk().faults()).hasSize(2);
  }

  @Test
  void shrinkingDoesNotSlipToAnotherInvariant() {
    Search.Scenario scenario =
        sim -> {
          var starts = new AtomicInteger();
          sim.always("it starts twice at most", () -> starts.get() < 3);
          sim.always("it restarts soon", () -> starts.get() > 1 || sim.now().toSeconds() < 1);
          sim.host("host")
              .start(host -> {
                starts.incrementAndGet();
                host.group().schedule(() -> {}, 1, SECONDS);
              });
          sim.chaos().only(Kind.KILL).every(ofMillis(100)).lastingUpTo(ofMillis(1));
          sim.runFor(ofSeconds(10));
        };
    Search.Failure shrunk = new Search().withoutAgent().find(scenario).shrunk();
    assertThat(shrunk.cause()).hasMessageContaining("it starts twice at most");
    assertThat(shrunk.faults()).hasSize(2);
  }

  @Test
  void whenTheJvmLeavesOutTheStackShrinkingGoesOnAndTheFirstIsReported() {
    var failures = new AtomicInteger();
    Search.Scenario scenario =
        sim -> {
          try {
            restartsTwice(sim);
          } catch (AssertionError _) {
            var thrown = new NullPointerException();
            if (failures.getAndIncrement() > 0) thrown.setStackTrace(new StackTraceElement[0]);
            throw thrown;
          }
        };
    assertThatThrownBy(() -> new Search().withoutAgent().run(scenario))
        .hasMessageContaining("shrunk to 2 of")
        .cause()
        .isInstanceOf(NullPointerException.class)
        .hasStackTraceContaining("at " + SearchTest.class.getName());
  }

  @Test
  void shrinkingKeepsEachChaosWithinItsOwnLimit() {
    List<Strike> tried = new ArrayList<>();
    Search.Scenario scenario =
        sim -> {
          sim.host("host");
          sim.chaos().only(Kind.PAUSE).every(ofMillis(100)).lastingUpTo(ofMillis(1));
          sim.chaos().only(Kind.JUMP_CLOCK).every(ofMillis(100)).lastingUpTo(ofSeconds(9));
          sim.runFor(ofSeconds(3));
          tried.addAll(sim.script.strikes());
          assertThat(sim.script.strikes().stream().filter(strike -> strike.chaos() == 0))
              .hasSizeLessThan(2);
        };
    assertThat(new Search().withoutAgent().find(scenario).shrunk().faults()).hasSize(2);
    assertThat(tried.stream().filter(strike -> strike.chaos() == 0).mapToLong(Strike::length).max())
        .hasValue(1000);
  }

  @Test
  void theReplayThatIsPrintedKeepsTheScriptAndDoesWithoutTheAgentToo() {
    String script = "0:5:pause::1:1";
    Search.Scenario fails =
        sim -> {
          sim.host("host");
          sim.chaos();
          sim.runUntil("never", ofSeconds(1), () -> false);
        };
    assertThatThrownBy(() -> new Search().withoutAgent().replay(7, script).run(fails))
        .hasMessageEndingWith("new Search().withoutAgent().replay(7, \"" + script + "\").run(...)");
  }

  @Test
  void aFailureThatNeedsNoFaultIsShrunkToNone() {
    Search.Scenario alwaysFails =
        sim -> {
          sim.host("host");
          sim.chaos().only(Kind.PAUSE).every(ofMillis(10));
          sim.runUntil("never", ofSeconds(1), () -> false);
        };
    assertThat(new Search().find(alwaysFails).shrunk().script()).isEqualTo("none");
    assertThat(new Search().shrinkingFor(Duration.ZERO).find(alwaysFails).shrunk().faults())
        .isNotEmpty();
  }

  @Test
  void aScriptThatWasMistypedIsRefused() {
    assertThatThrownBy(() -> new Simulation(1, "0:5:crush::1:1")).hasMessageContaining("crush");
    assertThatThrownBy(() -> new Search().replay(1, "")).hasMessageContaining("is not a fault");
  }

  @Test
  void statesAreCountedAndOneThatNoSeedReachesFailsTheSearch() {
    Search.Scenario scenario =
        sim -> {
          Host host = sim.host("host");
          sim.sometimes("the seed is even", sim.seed() % 2 == 0);
          sim.sometimes("a turn comes late", () -> sim.now().compareTo(ofSeconds(8)) >= 0);
          host.group().schedule(() -> {}, sim.seed(), SECONDS);
          sim.runFor(ofSeconds(20));
        };
    assertThat(new Search().seeds(10).run(scenario).reached())
        .isEqualTo(Map.of("the seed is even", 5L, "a turn comes late", 3L));
    assertThatThrownBy(() -> new Search().seeds(4).run(scenario))
        .hasMessageContainingAll(
            "In no seed was it true that a turn comes late.", "2 reached: the seed is even");
    assertThat(new Search().replay(1, null).run(scenario).seeds()).isOne();
  }

  @Test
  void seedsRunAtOnceAndTheLowestFailureIsReported() {
    var together = new CyclicBarrier(4);
    Search.Result result =
        new Search()
            .threads(4)
            .find(sim -> {
              if (sim.seed() <= 4) sim.outside(() -> together.await(30, SECONDS));
              assertThat(sim.seed()).isLessThan(2);
            });
    assertThat(result.first().seed()).isEqualTo(2);
    assertThat(result.first().cause()).isInstanceOf(AssertionError.class);
  }

  @Test
  void aSeedDoesTheSameOnAnyThread() {
    Map<Long, Long> fingerprints = new ConcurrentHashMap<>();
    Search.Scenario scenario =
        sim -> {
          ChaosTest.chatter(sim);
          sim.chaos();
          sim.runFor(ofSeconds(2));
          assertThat(fingerprints.computeIfAbsent(sim.seed(), _ -> sim.fingerprint()))
              .isEqualTo(sim.fingerprint());
        };
    new Search().seeds(6).run(scenario);
    assertThat(new Search().seeds(6).threads(3).twice().run(scenario).seeds()).isEqualTo(6);
  }

  @Test
  void aTimedSearchHasNoLimitOnItsSeedsButEnds() {
    assertThat(
            new Search()
                .lasting(ofSeconds(60))
                .find(sim -> assertThat(sim.seed()).isLessThan(150))
                .seeds())
        .isEqualTo(150);
    assertThat(new Search().lasting(Duration.ofNanos(1)).run(_ -> {}).seeds()).isOne();
  }

  @Test
  void onlyTheFailingSeedsLogIsPrintedAndItIsOnTheTimeline(@TempDir Path folder) throws Exception {
    Search.Scenario scenario =
        sim -> {
          Runnable talk =
              () -> {
                System.getLogger("program").log(System.Logger.Level.INFO, "logs {0}", sim.seed());
                System.out.println("prints " + sim.seed());
              };
          sim.host("ash").group().schedule(talk, 2, SECONDS).sync();
          sim.writeTimeline(folder.resolve("page.html"), "", "");
          assertThat(sim.seed()).isLessThan(3);
        };
    PrintStream out = System.out;
    PrintStream err = System.err;
    var console = new ByteArrayOutputStream();
    try {
      System.setOut(new PrintStream(console, true, StandardCharsets.UTF_8));
      System.setErr(System.out);
      assertThatThrownBy(() -> new Search().run(scenario)).hasMessageContaining("Seed 3 failed");
      System.out.println("outside");
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
    List<String> lines = console.toString(StandardCharsets.UTF_8).lines().toList();
    assertThat(lines.stream().map(line -> line.replaceFirst("\\d\\d s", " s")))
        .containsExactly("[2.0000 s ash] INFO logs 3", "[2.0000 s ash] prints 3", "outside");
    assertThat(Files.readString(folder.resolve("page.html"))).contains("INFO logs 3", "prints 3");
  }
}
