package io.eddy.sim;

import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Checks;
import io.eddy.util.internal.Throwables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs a scenario on many seeds, stops at the first that fails, and shrinks that failure. It is
 * what {@code @Simulate} does, without JUnit:
 *
 * {@snippet :
 * new Search().seeds(2000).threads(4).run(sim -> {
 *   sim.chaos();
 *   sim.runFor(Duration.ofMinutes(1));
 * });
 * }
 *
 * <p>One thread sets it up and runs it.
 */
public final class Search {
  /** A test, which gets a new simulation for each run. */
  @FunctionalInterface
  public interface Scenario {
    /** Runs on the simulation's thread. What it throws fails the run. */
    void run(Simulation sim) throws Exception;
  }

  /**
   * A run that failed. {@link Search#replay} replays it.
   *
   * @param seed the run's seed
   * @param cause what it threw
   * @param time the virtual time at which it ended
   * @param faults a line for each fault that its chaos caused
   * @param script the same faults, as {@code -Deddy.faults} takes them
   * @param log the last lines that it logged, or that its hosts printed
   */
  public record Failure(
      long seed,
      Throwable cause,
      Duration time,
      List<String> faults,
      String script,
      List<String> log) {}

  /**
   * What a search found.
   *
   * @param seeds how many seeds ran
   * @param reached for each state that {@link Simulation#sometimes} names, in how many it held
   * @param first the lowest seed that failed, if any did
   * @param shrunk the smallest run that was found to fail in the same way, which may be the first
   */
  public record Result(
      long seeds, Map<String, Long> reached, @Nullable Failure first, @Nullable Failure shrunk) {
    /** How many seeds ran, and how many of them reached each state. */
    @Override
    public String toString() {
      return reached.entrySet().stream()
          .map(state -> "\n  " + state.getValue() + " reached: " + state.getKey())
          .collect(Collectors.joining("", seeds + " seeds ran.", ""));
    }
  }

  long firstSeed = 1;

  /** Zero until it is set. */
  long seeds;

  @Nullable Duration duration;
  @Nullable List<Strike> script;
  boolean isReplay;
  boolean twice;
  boolean wantsAgent = true;
  int threads = 1;
  Duration shrinkTime = Duration.ofSeconds(20);

  /** A search of 100 seeds, on the calling thread. */
  public Search() {}

  /** Runs the seeds from 1 to this. Default: 100, or no limit if {@link #lasting} is set. */
  public Search seeds(long count) {
    seeds = Checks.positive(count, "seeds");
    return this;
  }

  /** Starts no further seed after this much real time. Default: no limit. */
  public Search lasting(Duration limit) {
    Checks.positive(Simulation.nanos(limit), "duration");
    duration = limit;
    return this;
  }

  /** Runs this many seeds at once, so the scenario must share no state between runs. Default: 1. */
  public Search threads(int count) {
    threads = Checks.positive(count, "threads");
    return this;
  }

  /** Runs each seed twice, and fails if the two runs differ. */
  public Search twice() {
    twice = true;
    return this;
  }

  /** Runs each seed as {@link Simulation#withoutAgent} does. */
  public Search withoutAgent() {
    wantsAgent = false;
    return this;
  }

  /** The most real time to spend on shrinking a failure. Zero turns that off. Default: 20 s. */
  public Search shrinkingFor(Duration limit) {
    Simulation.nanos(limit);
    shrinkTime = limit;
    return this;
  }

  /**
   * Runs only this seed, and neither shrinks it nor demands {@link Simulation#sometimes}.
   *
   * @param faults a {@link Failure#script}, or null for the faults that the seed draws
   */
  public Search replay(long seed, @Nullable String faults) {
    firstSeed = seed;
    script = faults == null ? null : Strike.parseAll(faults);
    isReplay = true;
    return this;
  }

  /**
   * Searches, and returns when all seeds have passed. The log of a failure is printed.
   *
   * @throws SimulationFailure if a seed fails, or if no seed reaches a state that {@link
   *     Simulation#sometimes} names
   */
  public Result run(Scenario scenario) {
    Runs runs = start();
    work(runs, scenario);
    Result result = runs.result();
    Failure first = result.first();
    if (first == null) {
      runs.checkReached();
      return result;
    }
    Failure shrunk = requireNonNull(result.shrunk());
    shrunk.log.forEach(System.err::println);
    boolean isShrunk = !first.equals(shrunk);
    throw new SimulationFailure(
        "Seed %d failed: %s%s\nReplay: %s"
            .formatted(
                first.seed,
                first.cause,
                isShrunk ? "\nIt was shrunk to " + runs.describeShrunk() : "",
                replayOf(shrunk, isShrunk || script != null)),
        // Shrinking throws so often that the JVM may begin to leave out the stack.
        Symptom.of(shrunk.cause).place() == null ? first.cause : shrunk.cause);
  }

  /** Code that blocks is scheduled differently with the agent, so the replay must agree on it. */
  private String replayOf(Failure failure, boolean isScripted) {
    return "new Search()%s%s.replay(%d, %s).run(...)"
        .formatted(
            Simulation.getsAgent(wantsAgent) ? "" : ".withoutAgent()",
            twice ? ".twice()" : "",
            failure.seed,
            isScripted ? '"' + failure.script + '"' : "null");
  }

  /** Searches like {@link #run}, but returns a failure instead of throwing, and prints nothing. */
  public Result find(Scenario scenario) {
    Runs runs = start();
    work(runs, scenario);
    return runs.result();
  }

  /** Begins a search whose runs the caller makes, as an extension of a test framework does. */
  public Runs start() {
    return new Runs(this);
  }

  private void work(Runs runs, Scenario scenario) {
    Callable<Boolean> worker =
        () -> {
          for (Run run; (run = runs.next()) != null; ) attempt(run, scenario);
          return true;
        };
    try (ExecutorService pool = Executors.newCachedThreadPool()) {
      List<Future<Boolean>> helpers = new ArrayList<>();
      for (int i = 1; i < threads; i++) helpers.add(pool.submit(worker));
      try {
        worker.call();
      } finally {
        runs.stop();
      }
      for (Future<Boolean> helper : helpers) helper.get();
    } catch (ExecutionException broken) {
      throw Throwables.sneak(requireNonNull(broken.getCause()));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new SimulationFailure("The search was interrupted", interrupted);
    } catch (Exception broken) {
      throw Throwables.sneak(broken);
    }
  }

  private static void attempt(Run run, Scenario scenario) {
    try {
      scenario.run(run.open());
    } catch (Throwable failure) {
      run.failed(failure);
    } finally {
      run.close();
      run.finish();
    }
  }
}
