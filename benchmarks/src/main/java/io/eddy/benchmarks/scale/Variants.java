package io.eddy.benchmarks.scale;

import io.eddy.channel.EventLoopGroup;
import io.eddy.util.concurrent.EventExecutor;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/**
 * Ways of doing one job, which take short turns in shuffled order. A machine's speed drifts, so
 * each is compared with the first within a round.
 */
final class Variants {
  static final Duration TURN = Duration.ofMillis(100);

  private static final Duration WARM_UP = Duration.ofSeconds(5);
  private static final int ROUNDS = 15;

  private record Variant(String name, Callable<Double> turn, List<Double> costs) {}

  private final List<Variant> variants = new ArrayList<>();

  /** A turn lasts about {@link #TURN}, and returns its cost. */
  Variants add(String name, Callable<Double> turn) {
    variants.add(new Variant(name, turn, new ArrayList<>()));
    return this;
  }

  /** Prints each one's median cost, and the median and quartiles of its ratio to the first. */
  void compare(String title) throws Exception {
    var order = new ArrayList<>(variants);
    for (long end = System.nanoTime() + WARM_UP.toNanos(); System.nanoTime() < end; ) {
      for (Variant variant : order) variant.turn.call();
    }
    for (int round = 0; round < ROUNDS; round++) {
      Collections.shuffle(order);
      for (Variant variant : order) variant.costs.add(variant.turn.call());
    }
    System.out.println(title);
    List<Double> base = variants.getFirst().costs;
    for (Variant variant : variants) {
      List<Double> ratios = new ArrayList<>();
      for (int i = 0; i < ROUNDS; i++) ratios.add(variant.costs.get(i) / base.get(i));
      System.out.printf(
          Locale.ROOT,
          "  %-36s %,9.0f  %.2fx (%.2f to %.2f)%n",
          variant.name,
          quartile(variant.costs, 2),
          quartile(ratios, 2),
          quartile(ratios, 1),
          quartile(ratios, 3));
    }
  }

  private static double quartile(List<Double> values, int which) {
    return values.stream().sorted().toList().get((values.size() - 1) * which / 4);
  }

  /** The processor time, in user code and in the kernel, that these loops' threads have used. */
  static long cpuNanos(EventLoopGroup... groups) throws Exception {
    long total = 0;
    for (EventLoopGroup group : groups) {
      for (EventExecutor loop : group)
        total += loop.submit(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime).get();
    }
    return total;
  }
}
