package io.eddy.sim;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Search}, for extensions of test frameworks. One thread opens it, runs the
 * test, tells it of any failure, closes it and finishes it.
 */
public final class Run {
  /** Why a search wants a run. */
  public enum Purpose {
    /** A seed runs for the first time. */
    SEED,
    /** A seed that passed runs again, and must do the same. */
    AGAIN,
    /** A smaller form of a failure is tried. Neither outcome is worth reporting. */
    SHRINKING,
    /** The smallest form runs once more, to be reported. */
    SHRUNK
  }

  /** For {@link Purpose#AGAIN}, the fingerprint to match. Afterwards, this run's own. */
  long fingerprint;

  @Nullable Duration timeLimit;

  /** Once it is closed, its {@link FaultScript#limits}. */
  Map<Integer, Long> faultLimits = Map.of();

  private final Runs runs;
  private final Purpose purpose;
  private final long seed;
  private final @Nullable List<Strike> script;
  private @Nullable Simulation simulation;
  private Search.@Nullable Failure failure;
  private Map<String, Boolean> reached = Map.of();
  private boolean opened;

  Run(Runs runs, Purpose purpose, long seed, @Nullable List<Strike> script) {
    this.runs = runs;
    this.purpose = purpose;
    this.seed = seed;
    this.script = script;
  }

  /** Why the search wants this run. */
  public Purpose purpose() {
    return purpose;
  }

  /** The seed of its simulation. */
  public long seed() {
    return seed;
  }

  /** The faults that it replays, or null if its seed draws them. */
  public @Nullable String script() {
    return script == null ? null : Strike.format(script);
  }

  /** Opens the simulation. What it logs, and what its hosts print, is kept off the console. */
  public Simulation open() {
    var sim = new Simulation(seed, new FaultScript(script), runs.settings.wantsAgent);
    simulation = sim;
    opened = true;
    Console.divertStreams();
    sim.engine.log.isHeld = true;
    if (timeLimit != null) {
      long limit = timeLimit.toNanos();
      sim.engine.invariants.add(() -> {
        if (sim.engine.now() > limit)
          throw new SimulationFailure("The run is longer than the one that is being shrunk", null);
      });
    }
    return sim;
  }

  /** Records what the test threw, unless the run has failed already. Returns the first failure. */
  public Search.Failure failed(Throwable cause) {
    if (failure != null) return failure;
    Simulation sim = simulation;
    if (sim == null) {
      failure = new Search.Failure(seed, cause, Duration.ZERO, List.of(), "none", List.of());
    } else {
      sim.engine.leaks.allow(); // A test that was cut short has not released what it held.
      String strikes = Strike.format(sim.script.strikes());
      failure =
          new Search.Failure(seed, cause, sim.now(), sim.script.descriptions(), strikes, sim.log());
    }
    return failure;
  }

  /** Closes the simulation, if it is open. Returns the run's failure, which this may have found. */
  public Search.@Nullable Failure close() {
    Simulation sim = simulation;
    if (sim == null) return failure;
    try {
      sim.close();
      if (purpose == Purpose.AGAIN && sim.fingerprint() != fingerprint)
        throw new AssertionError(
            "Two runs of this seed differ. Look for a real clock, an unseeded random source, static"
                + " state, or a walk over a hash table whose keys have identity hashes.");
    } catch (Throwable cause) {
      failed(cause);
    }
    fingerprint = sim.fingerprint();
    reached = sim.reached;
    faultLimits = sim.script.limits;
    simulation = null;
    return failure;
  }

  /** Lets the search go on. Call it even if the run was never opened. Further calls do nothing. */
  public void finish() {
    runs.finished(this, opened, failure, reached);
  }
}
