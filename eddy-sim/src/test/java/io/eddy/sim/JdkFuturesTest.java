package io.eddy.sim;

import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.util.internal.Throwables;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A bug fails the run even if it ends up in a future of the JDK that nobody asks. */
class JdkFuturesTest {
  @SuppressWarnings("ImmutableEnumChecker")
  enum Way {
    SUBMIT(task -> Executors.newSingleThreadExecutor().submit(task)),
    PERIODIC(
        task -> Executors.newScheduledThreadPool(1).scheduleAtFixedRate(task, 1, 1, MILLISECONDS)),
    FORK_JOIN(task -> ForkJoinPool.commonPool().submit(task)),
    ASYNC(CompletableFuture::runAsync),
    STAGE(task -> CompletableFuture.completedFuture("").thenRun(task));

    final Function<Runnable, Future<?>> starter;

    Way(Function<Runnable, Future<?>> starter) {
      this.starter = starter;
    }
  }

  private static Future<?> run(Way way, Throwable thrown, Class<? extends Throwable> allowed) {
    try (var sim = new Simulation(1)) {
      sim.allow(allowed);
      Future<?> result =
          way.starter.apply(() -> {
            throw Throwables.sneak(thrown);
          });
      sim.runFor(ofSeconds(1));
      return result;
    }
  }

  private static Future<?> run(Way way, Throwable thrown) {
    return run(way, thrown, OutOfMemoryError.class);
  }

  @ParameterizedTest
  @EnumSource
  void assertionsAndBugsFailTheRun(Way way) {
    var failed = new AssertionError("wrong");
    assertThatThrownBy(() -> run(way, failed)).isSameAs(failed);
    assertThatThrownBy(() -> run(way, new NullPointerException()))
        .hasMessageContaining("sim.allow(NullPointerException.class)");
  }

  @ParameterizedTest
  @EnumSource
  void faultsAndWhatIsAllowedDoNot(Way way) {
    assertThat(run(way, new IOException()).state()).isEqualTo(Future.State.FAILED);
    assertThat(run(way, new NullPointerException(), NullPointerException.class).state())
        .isEqualTo(Future.State.FAILED);
  }

  @ParameterizedTest
  @EnumSource
  void aRefusalFailsTheRunOnlyIfItEndsAPeriodicTask(Way way) {
    var refusal = new IllegalStateException("refused");
    if (way == Way.PERIODIC) assertThatThrownBy(() -> run(way, refusal)).hasCause(refusal);
    else assertThat(run(way, refusal).exceptionNow()).hasMessageContaining("refused");
  }
}
