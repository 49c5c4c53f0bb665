package io.eddy.benchmarks.compare;

import java.util.Map;
import java.util.OptionalDouble;

/** What one thing costs each contender. */
record Row(Table table, String name, Map<Contender, Double> costs) {
  enum Table {
    CPU("Server CPU for each request (ns)"),
    P99("p99 latency of a batch at full load (us)"),
    OTHER("Other costs");

    final String title;

    Table(String title) {
      this.title = title;
    }
  }

  /** Netty's lowest cost over Eddy's lowest, if both ran. */
  OptionalDouble lead() {
    OptionalDouble netty = lowest(Library.NETTY);
    OptionalDouble eddy = lowest(Library.EDDY);
    if (netty.isEmpty() || eddy.isEmpty()) return OptionalDouble.empty();
    return OptionalDouble.of(netty.getAsDouble() / eddy.getAsDouble());
  }

  private OptionalDouble lowest(Library library) {
    return costs.entrySet().stream()
        .filter(cost -> cost.getKey().library() == library)
        .mapToDouble(Map.Entry::getValue)
        .min();
  }
}
