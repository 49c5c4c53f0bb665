package io.eddy.sim.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.sim.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

class SimulateTest {
  @TempDir Path pages;

  /** Tests that fail on purpose, which only this class runs. */
  @EnabledIf("isLaunchedByTheTest")
  static class Samples {
    private static final CyclicBarrier TOGETHER = new CyclicBarrier(2);

    /** Each run must get a new instance, even while a failure is being shrunk. */
    private int starts;

    static boolean isLaunchedByTheTest(ExtensionContext context) {
      return context.getConfigurationParameter("samples").isPresent();
    }

    @Simulate(seeds = 20)
    void failsFromSeven(Simulation sim) {
      assertThat(sim.seed()).isLessThan(7);
    }

    /** The manual's first example. */
    @Simulate
    void theServerHearsTheGreeting(Simulation sim) throws Exception {
      List<String> heard = new ArrayList<>();
      new ServerBootstrap()
          .group(sim.host("server").group())
          .childHandler(channel ->
              channel
                  .pipeline()
                  .addLast(
                      new SimpleChannelInboundHandler<ByteBuf>() {
                        @Override
                        protected void channelRead0(ChannelHandlerContext ctx, ByteBuf bytes) {
                          heard.add(bytes.toString(UTF_8)); // The bug: a read is not a message.
                        }
                      }))
          .bind(80)
          .sync();
      new Bootstrap()
          .group(sim.host("client").group())
          .handler(_ -> {})
          .connect("server", 80)
          .sync()
          .channel()
          .writeAndFlush(Unpooled.copiedBuffer("hello", UTF_8));
      sim.runFor(Duration.ofSeconds(1));
      assertEquals(List.of("hello"), heard);
    }

    @Simulate
    void failsOnASecondRestart(Simulation sim) {
      sim.host("host").start(_ -> assertThat(++starts).isLessThan(3));
      sim.chaos();
      sim.runFor(Duration.ofSeconds(30));
    }

    @Simulate(seeds = 5)
    void wantsSeedSix(Simulation sim) {
      sim.sometimes("the seed is six", sim.seed() == 6);
    }

    @Simulate
    void leaks(Simulation sim) {
      sim.host("host").start(_ -> ByteBufAllocator.DEFAULT.directBuffer());
    }

    @Simulate(seeds = 2)
    void needsTwoSeedsAtOnce(Simulation sim) throws Exception {
      sim.outside(() -> TOGETHER.await(30, TimeUnit.SECONDS));
    }

    @Simulate(seconds = 60)
    void failsAtSeed150(Simulation sim) {
      assertThat(sim.seed()).isLessThan(150);
    }

    @Simulate(twice = true)
    void readsTheRealClock(Simulation sim) throws Exception {
      sim.host("host").note("" + sim.outside(System::nanoTime));
    }
  }

  @EnabledIf("io.eddy.sim.junit.SimulateTest$Samples#isLaunchedByTheTest")
  static class Unconstructable {
    Unconstructable() {
      throw new IllegalStateException("A broken constructor");
    }

    @Simulate
    void neverRuns(Simulation sim) {}
  }

  private static final Map<String, String> CONCURRENT =
      Map.of(
          "junit.jupiter.execution.parallel.enabled", "true",
          "junit.jupiter.execution.parallel.mode.default", "concurrent",
          "junit.jupiter.execution.parallel.config.strategy", "fixed",
          "junit.jupiter.execution.parallel.config.fixed.parallelism", "2");

  private TestExecutionSummary run(String method, Map<String, String> settings) {
    return run(Samples.class, method, settings);
  }

  private TestExecutionSummary run(Class<?> type, String method, Map<String, String> settings) {
    var listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectMethod(type, method, Simulation.class))
                .enableImplicitConfigurationParameters(false)
                .configurationParameters(Map.of("samples", "", "eddy.timelines", pages.toString()))
                .configurationParameters(settings)
                .build(),
            listener);
    return listener.getSummary();
  }

  @Test
  void theFirstFailingSeedEndsTheTestAndIsReportedWithItsCommandAndPage() {
    TestExecutionSummary summary = run("failsFromSeven", Map.of());
    assertThat(summary.getTestsSucceededCount()).isEqualTo(6);
    assertThat(summary.getFailures()).hasSize(1);
    Path page = pages.resolve(Samples.class.getName() + ".failsFromSeven-7.html");
    assertThat(summary.getFailures().getFirst().getException())
        .hasMessageContainingAll(
            "Seed 7 failed",
            "-Dtest='" + Samples.class.getName() + "#failsFromSeven' -Deddy.seed=7",
            page.toUri().toString());
    assertThat(page).content(UTF_8).contains("failsFromSeven, seed 7");
  }

  @Test
  void propertiesChooseTheSeeds() {
    TestExecutionSummary replay = run("failsFromSeven", Map.of("eddy.seed", "12345"));
    assertThat(replay.getTestsStartedCount()).isOne();
    assertThat(replay.getFailures().getFirst().getException()).hasMessageContaining("Seed 12345");
    assertThat(run("failsFromSeven", Map.of("eddy.seeds", "3")).getTestsStartedCount())
        .isEqualTo(3);
  }

  @Test
  void theManualsFirstExampleFailsOnASplitGreeting() {
    assertThat(run("theServerHearsTheGreeting", Map.of()).getFailures().getFirst().getException())
        .hasMessageContaining("expected: <[hello]> but was: <[h");
  }

  @Test
  void aFailureIsShrunkAndTheSecondReportReplaysThat() {
    for (Map<String, String> mode : List.of(Map.<String, String>of(), CONCURRENT)) {
      TestExecutionSummary summary = run("failsOnASecondRestart", mode);
      assertThat(summary.getTestsAbortedCount()).isPositive();
      assertThat(summary.getFailures().getFirst().getException()).hasMessageStartingWith("Seed ");
      String report = summary.getFailures().getLast().getException().getMessage();
      assertThat(report).startsWith("Shrunk to 2 of ").contains("-shrunk.html");
      Matcher command = Pattern.compile("-Deddy.seed=(\\d+) -Deddy.faults=(\\S+)").matcher(report);
      assertThat(command.find()).isTrue();
      TestExecutionSummary replay =
          run(
              "failsOnASecondRestart",
              Map.of("eddy.seed", command.group(1), "eddy.faults", command.group(2)));
      assertThat(replay.getTestsStartedCount()).isOne();
      assertThat(replay.getFailures().getFirst().getException())
          .hasMessageContaining(command.group());
    }
  }

  @Test
  void aStateThatNoSeedReachesFailsTheTest() {
    assertThat(run("wantsSeedSix", Map.of()).getFailures().getFirst().getException())
        .hasMessageContaining("In no seed was it true that the seed is six");
    assertThat(run("wantsSeedSix", Map.of("eddy.seeds", "6")).getFailures()).isEmpty();
  }

  @Test
  void aLeakIsReportedLikeAnyOtherFailure() {
    assertThat(run("leaks", Map.of()).getFailures().getFirst().getException())
        .hasMessageContainingAll("Seed 1 failed", "without release()", "-Deddy.seed=1");
  }

  @Test
  void seedsRunAtOnceWhereJunitAllowsItAndAFailureStillStopsThem() {
    assertThat(run("needsTwoSeedsAtOnce", CONCURRENT).getTestsSucceededCount()).isEqualTo(2);
    assertThat(run("failsFromSeven", CONCURRENT).getFailures()).hasSizeBetween(1, 2);
    assertThat(run(Unconstructable.class, "neverRuns", CONCURRENT).getFailures())
        .hasSizeBetween(1, 2);
  }

  @Test
  void aTimedTestGoesOnPastTheUsualNumberOfSeeds() {
    assertThat(run("failsAtSeed150", Map.of()).getTestsSucceededCount()).isEqualTo(149);
  }

  @Test
  void runningTwiceFindsNondeterminism() {
    TestExecutionSummary summary = run("readsTheRealClock", Map.of());
    assertThat(summary.getTestsStartedCount()).isEqualTo(2);
    assertThat(summary.getFailures().getFirst().getException()).hasMessageContaining("differ");
  }
}
