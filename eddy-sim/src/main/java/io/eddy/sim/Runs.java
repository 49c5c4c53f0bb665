package io.eddy.sim;

import io.eddy.sim.Run.Purpose;
import io.eddy.sim.Search.Failure;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Search} under way, for extensions of test frameworks. It hands out seeds until one
 * fails, and then smaller forms of that failure. Any thread may call it.
 */
public final class Runs {
  private static final int DEFAULT_SEEDS = 100;
  private static final int MAX_LISTED_FAULTS = 20;

  final Search settings;
  private final long start = System.nanoTime();
  private final Set<Run> running = new HashSet<>();
  private final Queue<Run> repeats = new ArrayDeque<>();
  private final Map<String, Long> reached = new TreeMap<>();
  private long seedsStarted;
  private long seedsRun;
  private @Nullable Failure first;
  private Map<Integer, Long> faultLimits = Map.of();
  private @Nullable Shrinker shrinker;
  private long shrinkStart;
  private boolean stopped;

  Runs(Search settings) {
    this.settings = settings;
  }

  /**
   * The next run, or null when the search is over. It waits while as many runs as the search has
   * threads are unfinished, or while the next one depends on their outcome.
   */
  public synchronized @Nullable Run next() throws InterruptedException {
    if (Thread.interrupted()) throw new InterruptedException();
    for (; ; wait()) {
      Run run = stopped || running.size() >= settings.threads ? null : choose();
      if (run != null) running.add(run);
      if (run != null || running.isEmpty()) return run;
    }
  }

  private @Nullable Run choose() {
    if (first != null) return running.isEmpty() ? shrink(first) : null;
    if (!repeats.isEmpty()) return repeats.remove();
    if (!hasMoreSeeds()) return null;
    return new Run(this, Purpose.SEED, settings.firstSeed + seedsStarted++, settings.script);
  }

  private boolean hasMoreSeeds() {
    if (seedsStarted == 0 || settings.isReplay) return seedsStarted == 0;
    if (settings.seeds > 0 && seedsStarted >= settings.seeds) return false;
    if (settings.duration == null) return settings.seeds > 0 || seedsStarted < DEFAULT_SEEDS;
    return System.nanoTime() - start < Simulation.nanos(settings.duration);
  }

  private @Nullable Run shrink(Failure failure) {
    if (settings.isReplay) return null;
    if (shrinker == null) {
      shrinker = new Shrinker(failure, faultLimits);
      shrinkStart = System.nanoTime();
    }
    boolean hasTime = System.nanoTime() - shrinkStart < Simulation.nanos(settings.shrinkTime);
    Shrinker.Candidate candidate = hasTime ? shrinker.next() : null;
    if (candidate != null) {
      var run = new Run(this, Purpose.SHRINKING, candidate.seed(), candidate.strikes());
      run.timeLimit = candidate.limit();
      return run;
    }
    stopped = true;
    Failure best = shrinker.best();
    if (best.equals(failure)) return null;
    return new Run(this, Purpose.SHRUNK, best.seed(), Strike.parseAll(best.script()));
  }

  synchronized void finished(
      Run run, boolean opened, @Nullable Failure failure, Map<String, Boolean> states) {
    if (!running.remove(run)) return;
    notifyAll();
    switch (run.purpose()) {
      case SEED -> {
        if (opened) seedsRun++;
        states.forEach((what, held) -> reached.merge(what, held ? 1L : 0L, Long::sum));
        if (failure != null) keepLowest(run, failure);
        else if (opened && settings.twice) repeat(run);
      }
      case AGAIN -> {
        if (failure == null) return;
        keepLowest(run, failure);
        stopped = true; // What does not replay cannot be shrunk.
      }
      case SHRINKING -> {
        if (failure != null && shrinker != null) shrinker.offer(failure);
      }
      case SHRUNK -> {
        if (failure == null) shrinker = null; // It did not replay, so the first failure stands.
      }
    }
  }

  private void keepLowest(Run run, Failure failure) {
    if (first != null && failure.seed() >= first.seed()) return;
    first = failure;
    faultLimits = run.faultLimits;
  }

  private void repeat(Run run) {
    var again = new Run(this, Purpose.AGAIN, run.seed(), settings.script);
    again.fingerprint = run.fingerprint;
    repeats.add(again);
  }

  synchronized void stop() {
    stopped = true;
  }

  /** What has been found so far. */
  public synchronized Search.Result result() {
    return new Search.Result(
        seedsRun,
        Collections.unmodifiableMap(new TreeMap<>(reached)),
        first,
        shrinker == null ? first : shrinker.best());
  }

  /** How far the failure has been shrunk, with a line for each fault that is left. */
  public synchronized String describeShrunk() {
    if (first == null || shrinker == null) return "nothing";
    Failure best = shrinker.best();
    return "%d of %d faults, and from %s to %s:%s"
        .formatted(
            best.faults().size(),
            first.faults().size(),
            Trace.clock(first.time().toNanos()),
            Trace.clock(best.time().toNanos()),
            best.faults().stream()
                .limit(MAX_LISTED_FAULTS)
                .map(fault -> "\n  " + fault)
                .collect(Collectors.joining()));
  }

  /**
   * Ends a search in which no seed failed.
   *
   * @throws SimulationFailure if no seed reached a state that {@link Simulation#sometimes} names
   */
  public synchronized void checkReached() {
    List<String> missed =
        reached.keySet().stream().filter(what -> reached.getOrDefault(what, 0L) == 0).toList();
    if (first != null || settings.isReplay || missed.isEmpty()) return;
    throw new SimulationFailure(
        "In no seed was it true that " + String.join(", or that ", missed) + ". " + result(), null);
  }
}
