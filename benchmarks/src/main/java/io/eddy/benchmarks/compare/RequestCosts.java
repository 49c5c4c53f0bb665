package io.eddy.benchmarks.compare;

import static java.util.Objects.requireNonNull;

import io.eddy.benchmarks.load.ClosedLoop;
import io.eddy.benchmarks.load.Shape;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.HdrHistogram.Histogram;

/** What a request costs a server under a closed-loop load. */
final class RequestCosts {
  /** Several runs, so that opening and closing connections is compiled too. */
  private static final int WARM_UP_RUNS = 3;

  private record Turn(double cpuNanos, double p99Micros, double busyShare) {}

  /** A server's CPU time at a moment. */
  private record Reading(long cpuNanos, long at) {
    Reading(Child server) throws IOException {
      this(CpuClock.nanos(server.pid()), System.nanoTime());
    }
  }

  private RequestCosts() {}

  static List<Row> measure(Workload workload, Settings settings, TlsOptions tls, Launcher launcher)
      throws IOException {
    Shape shape = settings.override(workload.shape());
    List<Contender> contenders = settings.contenders();
    List<String> heap = Launcher.steadyHeap(512);
    try (Children servers =
        shape.tls()
            ? launcher.tlsServers(settings, heap, workload, shape, tls)
            : launcher.servers(settings, heap, workload.service(), shape)) {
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
        // A server that waits for the load also pays for sleeping and waking.
        double leastBusy = Collections.min(turns.medians(Turn::busyShare).values());
        System.err.printf("  The least busy server used %.0f%% of its core%n", 100 * leastBusy);
        return List.of(
            new Row(Row.Table.CPU, "" + workload, turns.driftCorrectedMedians(Turn::cpuNanos)),
            new Row(Row.Table.P99, "" + workload, turns.medians(Turn::p99Micros)));
      }
    }
  }

  private static Turn turn(Child server, ClosedLoop load, int depth) throws IOException {
    var start = new CompletableFuture<Reading>();
    Histogram batches = load.run(Turns.LENGTH, () -> start.complete(new Reading(server)));
    var after = new Reading(server);
    Reading before = start.join();
    double used = (double) (after.cpuNanos - before.cpuNanos);
    return new Turn(
        used / (batches.getTotalCount() * depth),
        batches.getValueAtPercentile(99) / 1e3,
        used / (after.at - before.at));
  }
}
