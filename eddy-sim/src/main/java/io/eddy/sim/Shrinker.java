package io.eddy.sim;

import io.eddy.sim.Moments.Moment;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Looks for fewer faults, and then for a shorter run, that fail in the same way.
 *
 * <p>Without one early fault all that follows happens a little differently, so removing faults one
 * by one soon gets stuck. This edits the script at random instead, tries other seeds, and draws
 * short scripts of the same kinds of fault.
 */
final class Shrinker {
  /** It is given up if it is still running at the limit, in virtual time. */
  record Candidate(long seed, List<Strike> strikes, Duration limit) {}

  /** How many candidates in a row may be in vain, for each fault that is left. */
  private static final int PATIENCE_PER_FAULT = 300;

  /** The same in all, in the search for a shorter run. */
  private static final int PATIENCE_FOR_TIME = 200;

  /** A search that gets stuck with more faults than a reader can follow starts again. */
  private static final int FEW_ENOUGH = 5;

  private static final int MAX_RESTARTS = 4;

  /** The most faults in a script that is drawn afresh. Edits can do the rest from there. */
  private static final int MAX_FRESH = 8;

  private final RandomGenerator random = new SplittableRandom(0);
  private final Symptom symptom;

  /** For each chaos, the longest fault that it may cause. */
  private final Map<Integer, Long> limits;

  private final long longest;
  private final List<Strike> originalStrikes;

  private final Search.Failure original;
  private Search.Failure best;

  /** What is edited next. */
  private Search.Failure current;

  private List<Strike> strikes;

  /** The shortest run that has been edited with as many faults as the current one. */
  private Duration shortest;

  private boolean hasTriedNoFaults;
  private boolean isShortening;
  private int misses;
  private int restarts;

  Shrinker(Search.Failure failure, Map<Integer, Long> limits) {
    this.limits = limits;
    symptom = Symptom.of(failure.cause());
    original = best = current = failure;
    originalStrikes = strikes = Strike.parseAll(failure.script());
    shortest = failure.time();
    longest = strikes.stream().mapToLong(Strike::length).max().orElse(0);
  }

  Search.Failure best() {
    return best;
  }

  private Duration timeLimit() {
    return shortest.plus(shortest.dividedBy(4)).plusSeconds(isShortening ? 0 : 2);
  }

  /** Returns null when there is nothing more to try. */
  @Nullable Candidate next() {
    if (strikes.isEmpty()) return null;
    if (!hasTriedNoFaults) {
      hasTriedNoFaults = true;
      return new Candidate(current.seed(), List.of(), timeLimit());
    }
    if (!isShortening && (strikes.size() == 1 || misses / PATIENCE_PER_FAULT >= strikes.size())) {
      isShortening = best.faults().size() <= FEW_ENOUGH || restarts++ == MAX_RESTARTS;
      misses = 0;
      moveTo(isShortening ? best : original);
    }
    if (++misses > PATIENCE_FOR_TIME && isShortening) return null;
    // An edit costs a whole run, so the longer the script, the more short runs each is worth.
    if (!isShortening && strikes.size() > FEW_ENOUGH && random.nextInt(strikes.size()) >= 4)
      return random.nextInt(8) == 0 ? ending() : afresh();
    if (!isShortening && random.nextBoolean()) return ending();
    long seed = random.nextInt(4) == 0 ? otherSeed() : current.seed();
    return new Candidate(seed, randomEdit(), timeLimit());
  }

  private long otherSeed() {
    return random.nextInt(1_000_000);
  }

  /**
   * The last few faults are the likeliest cause, and a run of only those is short, and so cheap.
   */
  private Candidate ending() {
    int count = (int) Swarm.byMagnitude(random, 1, strikes.size());
    List<Strike> last = without(0, strikes.size() - count);
    long at = last.getFirst().at();
    long latest = Swarm.byMagnitude(random, at / 100 + 1, at + 1);
    long saved = at - Swarm.byMagnitude(random, at / 100 + 1, latest);
    Duration limit = current.time().minus(saved, ChronoUnit.MICROS).plusMillis(500);
    earlier(last, 0, saved);
    if (random.nextBoolean())
      strikes.subList(0, strikes.size() - count).stream()
          .filter(strike -> strike.length() == Strike.THROUGHOUT)
          .forEach(last::addFirst);
    return new Candidate(otherSeed(), last, limit);
  }

  /**
   * A failure that chance built from many faults can often be had from a few longer ones that are
   * aimed, though no series of edits leads there. So this draws such a script from the start. Most
   * of its faults are alike, since what hurt once is likely to hurt whoever takes over.
   */
  private Candidate afresh() {
    List<Strike> fresh = new ArrayList<>();
    List<Strike> models = new ArrayList<>();
    for (Strike strike : originalStrikes)
      (strike.length() == Strike.THROUGHOUT ? fresh : models).add(strike);
    if (models.isEmpty()) return ending();
    if (random.nextBoolean()) fresh.clear();
    long span = models.getLast().at();
    long usualGap = span / models.size() + 1;
    long gap = Swarm.byMagnitude(random, usualGap, Math.min(8 * usualGap, span + 1));
    long length = Swarm.byMagnitude(random, gap, 4 * gap);
    Strike usual = variantOf(anyOf(models));
    int oddOneIn = random.nextBoolean() ? 2 : MAX_FRESH;
    long at = 0;
    int most = Math.clamp(strikes.size() - 1 - fresh.size(), 1, MAX_FRESH);
    for (int left = random.nextInt(most / 2, most) + 1; left > 0; left--) {
      Strike strike = random.nextInt(oddOneIn) == 0 ? variantOf(anyOf(models)) : usual;
      at += random.nextLong(2 * gap);
      fresh.add(lasting(strike.dueAt(at), random.nextLong(length)));
    }
    Duration limit = original.time().plus(at + length - span, ChronoUnit.MICROS).plusMillis(500);
    return new Candidate(otherSeed(), fresh, limit);
  }

  private Strike variantOf(Strike model) {
    Moment aim = random.nextInt(8) == 0 ? null : anyOf(List.of(Moment.values()));
    return new Strike(model.chaos(), 0, model.kind(), aim, 1, random.nextInt(100_000));
  }

  private <T> T anyOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** The limit that the test has set still holds. */
  private Strike lasting(Strike strike, long micros) {
    return strike.lasting(Math.min(micros, limits.getOrDefault(strike.chaos(), longest)));
  }

  /** Hears that a candidate has failed. */
  void offer(Search.Failure failure) {
    int count = failure.faults().size();
    if (count > strikes.size() || !symptom.matches(Symptom.of(failure.cause()))) return;
    boolean isFewer = count < strikes.size();
    long time = failure.time().toNanos();
    long bestTime = best.time().toNanos();
    // Small gains in time are taken, but do not keep the search going.
    if (isFewer || (isShortening && time < 0.9 * bestTime)) misses = 0;
    if (count < best.faults().size() || (count == best.faults().size() && time < bestTime))
      best = failure;
    // A different run that is no better may be easier to remove a fault from.
    moveTo(isShortening ? best : failure);
  }

  private void moveTo(Search.Failure failure) {
    if (failure.faults().size() != strikes.size() || failure.time().compareTo(shortest) < 0)
      shortest = failure.time();
    current = failure;
    strikes = Strike.parseAll(failure.script());
  }

  private List<Strike> randomEdit() {
    int count = strikes.size();
    int length = (int) Swarm.byMagnitude(random, 1, count + 1);
    int from = random.nextInt(4) == 0 ? 0 : random.nextInt(count - length + 1);
    int to = from + length;
    long before = from == 0 ? 0 : strikes.get(from - 1).at();
    long gap = strikes.get(from).at() - before;
    return switch (isShortening ? random.nextInt(4, 8) : random.nextInt(8)) {
      case 0, 1 -> without(from, to);
      case 2 -> earlier(without(from, to), from, strikes.get(to - 1).at() - before);
      case 3 -> from == 0 ? withoutKind(strikes.get(to - 1).kind()) : merged(from, to);
      case 4 -> varyOne(without(from, to));
      case 5 -> varyOne(new ArrayList<>(strikes));
      default -> earlier(new ArrayList<>(strikes), from, (long) (gap * random.nextDouble(-0.5, 1)));
    };
  }

  private List<Strike> without(int from, int to) {
    List<Strike> rest = new ArrayList<>(strikes);
    rest.subList(from, to).clear();
    return rest;
  }

  /** One long fault can often do what several short ones did. */
  private List<Strike> merged(int from, int to) {
    List<Strike> rest = without(from, to);
    Strike kept = rest.get(from - 1);
    Strike last = strikes.get(to - 1);
    rest.set(from - 1, lasting(kept, last.at() + last.length() - kept.at()));
    return rest;
  }

  private List<Strike> withoutKind(Chaos.Kind kind) {
    return strikes.stream().filter(strike -> strike.kind() != kind).toList();
  }

  private static List<Strike> earlier(List<Strike> edited, int from, long micros) {
    edited.subList(from, edited.size()).replaceAll(strike -> strike.dueAt(strike.at() - micros));
    return edited;
  }

  private List<Strike> varyOne(List<Strike> edited) {
    if (edited.isEmpty()) return edited;
    int index = random.nextInt(edited.size());
    Strike strike = edited.get(index);
    edited.set(
        index,
        random.nextBoolean()
            ? strike.withDetails(random.nextInt(100_000))
            : lasting(strike, Swarm.byMagnitude(random, Math.max(1, longest / 1000), longest)));
    return edited;
  }
}
