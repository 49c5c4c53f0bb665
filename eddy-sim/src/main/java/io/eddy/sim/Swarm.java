package io.eddy.sim;

import io.eddy.sim.Chaos.Kind;
import io.eddy.sim.Moments.Moment;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The mix, rate and length of one run's faults. Runs that each do much of a few things reach states
 * that runs which do a little of everything miss. Times are in microseconds.
 */
final class Swarm {
  private static final long SHORTEST_GAP = 20_000;
  private static final long LONGEST_GAP = 5_000_000;
  private static final long LONGEST_FAULT = 5_000_000;

  /** Zero until the test chooses. */
  long givenGap;

  long givenLongest;

  private final RandomGenerator random;
  private final Map<Kind, Integer> kindWeights = new EnumMap<>(Kind.class);
  private final Map<Moment, Integer> aimWeights = new EnumMap<>(Moment.class);
  private final long gap;
  private final long longest;
  private final double aimedShare;
  private final double burstShare;

  Swarm(RandomGenerator random) {
    this.random = random;
    for (Kind kind : Kind.values()) kindWeights.put(kind, importance(kind) * weight());
    for (Moment moment : Moment.values()) aimWeights.put(moment, importance(moment) * weight());
    gap = byMagnitude(random, SHORTEST_GAP, LONGEST_GAP);
    longest = Math.min(LONGEST_FAULT, byMagnitude(random, gap / 8, gap * 4));
    aimedShare = random.nextInt(1, 5) / 4.0;
    burstShare = random.nextInt(3) / 3.0;
  }

  /** Faults that lose state or messages do more than those that only refuse something new. */
  private static int importance(Kind kind) {
    return switch (kind) {
      case CRASH -> 8;
      case PARTITION, KILL, CUT, HOLD, PAUSE -> 3;
      default -> 1;
    };
  }

  /** Even an unaimed fault comes soon after some send, so the rarer moments gain more from aim. */
  private static int importance(Moment moment) {
    return moment == Moment.SEND || moment == Moment.FORCE ? 1 : 3;
  }

  /** Half of everything is left out of a run. */
  private int weight() {
    return random.nextBoolean() ? 0 : 1 << random.nextInt(4);
  }

  /** Each order of magnitude between the bounds is as likely. */
  static long byMagnitude(RandomGenerator random, long least, long most) {
    return (long) (least * StrictMath.pow((double) most / least, random.nextDouble()));
  }

  boolean hasOwnNetwork() {
    return random.nextBoolean();
  }

  long nextGap() {
    if (givenGap > 0) return 1 + (long) (2 * random.nextDouble() * givenGap);
    // A second fault that comes while the first is being dealt with.
    if (random.nextDouble() < burstShare) return byMagnitude(random, gap / 100, gap);
    return 1 + random.nextLong(2 * gap);
  }

  /** The longest fault that any seed could draw. */
  long limit() {
    return givenLongest > 0 ? givenLongest : LONGEST_FAULT;
  }

  long nextLength() {
    long most = givenLongest > 0 ? givenLongest : longest;
    if (random.nextBoolean()) return 1 + random.nextLong(most);
    return byMagnitude(random, Math.max(1, most / 1000), most);
  }

  Kind nextKind(List<Kind> possible) {
    return pick(possible, kindWeights);
  }

  @Nullable Moment nextAim(Collection<Moment> possible) {
    if (possible.isEmpty() || random.nextDouble() >= aimedShare) return null;
    return pick(List.copyOf(possible), aimWeights);
  }

  int nextDetails() {
    return random.nextInt(100_000);
  }

  private <T> T pick(List<T> choices, Map<T, Integer> weights) {
    int total = 0;
    for (T choice : choices) total += weights.getOrDefault(choice, 0);
    if (total == 0) return choices.get(random.nextInt(choices.size()));
    int index = 0;
    for (int left = random.nextInt(total); ; index++) {
      left -= weights.getOrDefault(choices.get(index), 0);
      if (left < 0) return choices.get(index);
    }
  }
}
