package io.eddy.benchmarks.compare;

import static java.util.Objects.requireNonNull;

import io.eddy.benchmarks.load.ClosedLoop;
import io.eddy.benchmarks.load.Shape;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import org.HdrHistogram.Histogram;

/** What a request costs a server under a closed-loop load. */
final class RequestCosts {
  /** Several runs, so that opening and closing connections is compiled too. */
  private static final int WARM_UP_RUNS = 3;

  private record Turn(double cpuNanos, double p99Micros) {}

  private RequestCosts() {}

  static List<Row> measure(Workload workload, Settings settings, Launcher launcher)
      throws IOException {
    Shape shape = settings.override(workload.shape());
    List<Contender> contenders = settings.contenders();
    try (Children servers =
        launcher.servers(settings, Launcher.steadyHeap(512), workload.service(), shape)) {
      var loads = new HashMap<Contender, ClosedLoop>();
      for (Contender each : contenders) {
        loads.put(each, new ClosedLoop(servers.get(each).awaitAddress(), shape));
      }
      try (Closeable _ = settings.cores.pin(servers)) {
        Duration warmUp = settings.warmUp().dividedBy(WARM_UP_RUNS);
        Turns.take(WARM_UP_RUNS, contenders, each -> requireNonNull(loads.get(each)).run(warmUp));
        Turns<Turn> turns =
            Turns.take(
                settings.rounds,
                contenders,
                each -> turn(servers.get(each), requireNonNull(loads.get(each)), shape.depth()));
        return List.of(
            new Row(Row.Table.CPU, "" + workload, turns.driftCorrectedMedians(Turn::cpuNanos)),
            new Row(Row.Table.P99, "" + workload, turns.medians(Turn::p99Micros)));
      }
    }
  }

  private static Turn turn(Child server, ClosedLoop load, int depth) throws IOException {
    long before = CpuClock.nanos(server.pid());
    Histogram batches = load.run(Turns.LENGTH);
    double used = (double) (CpuClock.nanos(server.pid()) - before);
    return new Turn(
        used / (batches.getTotalCount() * depth), batches.getValueAtPercentile(99) / 1e3);
  }
}
