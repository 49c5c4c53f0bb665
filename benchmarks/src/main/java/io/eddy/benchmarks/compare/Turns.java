package io.eddy.benchmarks.compare;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The results of rounds in which every contender took one short turn. A machine's speed drifts over
 * seconds, so only turns of the same round can be compared.
 */
record Turns<T>(Map<Contender, List<T>> results) {
  static final Duration LENGTH = Duration.ofMillis(200);

  interface Step<T> {
    T take(Contender contender) throws IOException;
  }

  /** Shuffles each round, so that nobody always follows the same neighbour. */
  static <T> Turns<T> take(int rounds, List<Contender> contenders, Step<T> turn)
      throws IOException {
    var results = new LinkedHashMap<Contender, List<T>>();
    for (Contender contender : contenders) results.put(contender, new ArrayList<>());
    var order = new ArrayList<>(results.entrySet());
    for (int round = 0; round < rounds; round++) {
      Collections.shuffle(order);
      for (var next : order) {
        try {
          next.getValue().add(turn.take(next.getKey()));
        } catch (IOException failure) {
          throw new IOException(next.getKey() + ": " + failure.getMessage(), failure);
        }
      }
    }
    return new Turns<>(results);
  }

  Map<Contender, Double> medians(ToDoubleFunction<T> cost) {
    return summarize(turns -> median(turns.stream().mapToDouble(cost)));
  }

  /**
   * Medians as if every round had run at the usual pace. A round's pace is the geometric mean of
   * its costs, in which a cheap contender weighs as much as a dear one.
   */
  Map<Contender, Double> driftCorrectedMedians(ToDoubleFunction<T> cost) {
    double[] paces = new double[results.values().iterator().next().size()];
    Arrays.fill(paces, 1);
    for (List<T> turns : results.values()) {
      for (int round = 0; round < paces.length; round++) {
        paces[round] *= Math.pow(cost.applyAsDouble(turns.get(round)), 1.0 / results.size());
      }
    }
    double usualPace = median(Arrays.stream(paces));
    return summarize(turns ->
        median(
            IntStream.range(0, paces.length)
                .mapToDouble(i -> cost.applyAsDouble(turns.get(i)) * usualPace / paces[i])));
  }

  private Map<Contender, Double> summarize(ToDoubleFunction<List<T>> summary) {
    var summaries = new LinkedHashMap<Contender, Double>();
    results.forEach((contender, turns) -> summaries.put(contender, summary.applyAsDouble(turns)));
    return summaries;
  }

  private static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
