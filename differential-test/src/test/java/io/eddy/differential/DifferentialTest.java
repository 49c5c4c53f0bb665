package io.eddy.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.eddy.channel.Transport;
import io.eddy.differential.Comparison.Outcome;
import io.eddy.testkit.Net;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.uring.IoUring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The same programs must do the same on Netty and on Eddy, but for the named differences. {@code
 * -Deddy.seeds=N} runs N programs on each medium, starting at {@code -Deddy.seed}.
 */
class DifferentialTest {
  private static final long FIRST_SEED = Long.getLong("eddy.seed", 0);

  /** The programs fail on purpose, and both libraries would log it. */
  private static final Logger LOGS = Logger.getLogger("io");

  /** Never closed, because shutting down Netty's io_uring loop can corrupt the native heap. */
  private static final Map<Medium, Runner> NETTY = new EnumMap<>(Medium.class);

  @BeforeAll
  static void startNetty() throws ReflectiveOperationException {
    LOGS.setLevel(Level.OFF);
    for (Medium medium : Medium.values()) {
      if (isAvailable(medium)) NETTY.put(medium, Library.NETTY.open(medium));
    }
  }

  private static boolean isAvailable(Medium medium) {
    return switch (medium) {
      case EPOLL -> Transport.EPOLL.isAvailable() && Epoll.isAvailable();
      case IO_URING -> Transport.IO_URING.isAvailable() && IoUring.isAvailable();
      case EMBEDDED, LOCAL, NIO -> true;
    };
  }

  private static Runner startEddy(Medium medium) throws ReflectiveOperationException {
    Net.require(NETTY.containsKey(medium), "both libraries have " + medium);
    return Library.EDDY.open(medium);
  }

  @ParameterizedTest
  @EnumSource
  @Timeout(value = 1, unit = TimeUnit.DAYS) // For wide sweeps. Each wait has a limit of its own.
  void randomProgramsDoTheSameOnBoth(Medium medium) throws Exception {
    int seeds = Integer.getInteger("eddy.seeds", medium == Medium.EMBEDDED ? 4_000 : 250);
    long steps = 0;
    long compared = 0;
    try (Runner eddy = startEddy(medium)) {
      var comparison = new Comparison(NETTY.get(medium), eddy);
      for (long seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
        Outcome outcome = requireAgreement(comparison, medium, seed);
        steps += outcome.netty().length();
        compared += outcome.comparedSteps();
      }
    }
    if (seeds >= 200)
      assertThat(compared)
          .as("steps that came before any named difference")
          .isGreaterThan(steps / 2);
  }

  private static Outcome requireAgreement(Comparison comparison, Medium medium, long seed) {
    Program program = Generator.program(medium, seed);
    Outcome outcome = comparison.run(program);
    if (!outcome.agrees() && !outcome.isStuck()) {
      // A machine that stands still for seconds sets off Eddy's timeouts. A fault repeats.
      Outcome again = comparison.run(program);
      if (again.agrees())
        System.err.printf("Seed %d differed once on %s.%n%s", seed, medium, outcome);
      outcome = again;
    }
    if (outcome.agrees()) return outcome;
    return fail(
        "On %s, with -Deddy.seed=%d -Deddy.seeds=1%n%s", medium, seed, comparison.shrink(outcome));
  }

  @ParameterizedTest
  @EnumSource
  void aNamedDifferenceIsRealAndIsRecognized(Difference difference) throws Exception {
    Examples.Example example = Examples.of(difference);
    try (Runner eddy = startEddy(example.medium())) {
      Outcome outcome = new Comparison(NETTY.get(example.medium()), eddy).run(example.program());
      assertThat(outcome.met()).as("%s", outcome).contains(difference);
      assertThat(outcome.agrees()).as("%s", outcome).isTrue();
      assertThat(outcome.eddy().toString()).isNotEqualTo(outcome.netty().toString());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aNamedDifferenceStandsInThePortingGuide(Difference difference) throws IOException {
    String guide = Files.readString(Path.of("../docs/porting.md"));
    int start = guide.indexOf("## What behaves differently");
    assertThat(guide.substring(start, guide.indexOf("\n## ", start)))
        .contains(difference.documentedAs);
  }
}
