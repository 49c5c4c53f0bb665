package io.eddy.sim;

import io.eddy.internal.monitor.Frames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Looks for fewer faults, and then for a shorter run, that fail in the same way.
 *
 * <p>Without one early fault all that follows happens a little differently, so removing faults one by
 * one soon gets stuck. This edits the script at random instead, and also tries other seeds.
 */
final class Shrinker {
  record Candidate(long seed, List<Strike> strikes) {}

  /** How many random edits in a row may be in vain. Then each fault is left out in turn. */
  private static final int PATIENCE = 2000;

  private final RandomGenerator random = new SplittableRandom(0);
  private final String symptom;
  private Search.Failure best;
  private List<Strike> strikes;
  private int misses = -1;

  Shrinker(Search.Failure failure) {
    symptom = symptomOf(failure.cause());
    best = failure;
    strikes = Strike.parseAll(failure.script());
  }

  Search.Failure best() {
    return best;
  }

  /** A candidate that is still running at this virtual time is given up. */
  Duration timeLimit() {
    return best.time().plus(best.time().dividedBy(4)).plusSeconds(2);
  }

  /** Returns null when there is nothing more to try. */
  @Nullable Candidate next() {
    int attempt = misses++;
    if (strikes.isEmpty() || attempt >= PATIENCE + strikes.size()) return null;
    if (attempt < 0) return new Candidate(best.seed(), List.of());
    if (attempt >= PATIENCE)
      return new Candidate(best.seed(), without(attempt - PATIENCE, attempt - PATIENCE + 1));
    return new Candidate(
        random.nextInt(4) == 0 ? random.nextInt(1_000_000) : best.seed(), randomEdit());
  }

  /** Hears that a candidate has failed. */
  void offer(Search.Failure failure) {
    int count = failure.faults().size();
    if (count > strikes.size() || !symptomOf(failure.cause()).equals(symptom)) return;
    if (count == strikes.size() && failure.time().compareTo(best.time()) > 0) return;
    // Small gains are taken, but do not keep the search going.
    if (count < strikes.size() || failure.time().toNanos() < 0.9 * best.time().toNanos()) misses = 0;
    best = failure;
    strikes = Strike.parseAll(failure.script());
  }

  private List<Strike> randomEdit() {
    int count = strikes.size();
    int length = (int) Swarm.byMagnitude(random, 1, count + 1);
    int from = random.nextInt(4) == 0 ? 0 : random.nextInt(count - length + 1);
    int to = from + length;
    long gap = strikes.get(from).at() - (from == 0 ? 0 : strikes.get(from - 1).at());
    return switch (random.nextInt(8)) {
      case 0, 1 -> without(from, to);
      case 2, 3 -> earlier(without(from, to), from, strikes.get(to - 1).at() - strikes.get(from).at() + gap);
      case 4 -> earlier(new ArrayList<>(strikes), from, (long) (gap * random.nextDouble()));
      case 5 -> withoutKind(strikes.get(from).kind());
      default -> varyOne(random.nextBoolean() ? without(from, to) : new ArrayList<>(strikes));
    };
  }

  private List<Strike> without(int from, int to) {
    List<Strike> rest = new ArrayList<>(strikes);
    rest.subList(from, to).clear();
    return rest;
  }

  private List<Strike> withoutKind(Chaos.Kind kind) {
    return strikes.stream().filter(strike -> strike.kind() != kind).toList();
  }

  private static List<Strike> earlier(List<Strike> edited, int from, long micros) {
    edited.subList(from, edited.size()).replaceAll(strike -> strike.dueAt(strike.at() - micros));
    return edited;
  }

  /** No fault gets longer, so the limit that the test has set still holds. */
  private List<Strike> varyOne(List<Strike> edited) {
    if (edited.isEmpty()) return edited;
    int index = random.nextInt(edited.size());
    Strike strike = edited.get(index);
    edited.set(
        index,
        random.nextBoolean()
            ? strike.withDetails(random.nextInt(100_000))
            : strike.lasting((long) (strike.length() * random.nextDouble(0.5, 1))));
    return edited;
  }

  /**
   * What two runs that fail in the same way share: the exception's class and its place in the
   * program. The simulator's own failures are told apart by their first words.
   */
  static String symptomOf(Throwable failure) {
    if (failure instanceof SimulationFailure) {
      Throwable cause = failure.getCause();
      if (cause != null) return symptomOf(cause);
      return String.valueOf(failure.getMessage()).replaceAll("\\d", "").split("\\. |\n", 2)[0];
    }
    return failure.getClass().getName()
        + Arrays.stream(failure.getStackTrace()).filter(Shrinker::isProgram).findFirst();
  }

  private static boolean isProgram(StackTraceElement frame) {
    String name = frame.getClassName();
    return !Frames.isLibrary(name)
        && !name.matches("org\\.(junit|assertj|hamcrest|testng)\\..*|com\\.google\\.common\\..*");
  }
}
