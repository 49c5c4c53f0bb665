package io.eddy.benchmarks.compare;

import static java.util.Objects.requireNonNull;

import io.eddy.benchmarks.load.ClosedLoop;
import io.eddy.benchmarks.load.OpenLoop;
import io.eddy.benchmarks.load.Shape;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.HdrHistogram.Histogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command that compares latency at a fixed rate. */
@Command(
    name = "Latency",
    showDefaultValues = true,
    sortOptions = false,
    description = {
      "Sends 64-byte echoes at a fixed rate over 16 connections, and prints their latency from when"
          + " each was due, over all turns together.",
      "The send delay is the load's own lateness. Where it nears the latency, the tail is the machine's and not the server's.",
      "A second table sorts the turns by what disturbed them, and gives the p99 of each kind.",
      "A driver whose name ends in -busy uses SelectStrategy.BUSY_WAIT."
    })
public final class Latency implements Callable<Integer> {
  private static final Shape SHAPE = new Shape(Shape.Protocol.ECHO, 16, 64, 1);
  private static final long LOOK_NANOS = 10_000_000;
  private static final int MAX_LOOKS = 200;
  private static final double[] PERCENTILES = {50, 90, 99, 99.9};
  private static final List<String> TITLES =
      List.of("p50", "p90", "p99", "p99.9", "Median turn's p99", "Send delay p99", "Server CPU");

  private record Turn(
      Histogram latencies, Histogram sendDelays, double shareOfCore, Disturbance disturbance) {}

  @Mixin
  private Settings settings =
      new Settings(
          String.join(",", Library.EDDY.drivers), String.join(",", Library.NETTY.drivers), 3);

  @Option(names = "--rate", paramLabel = "N", description = "Sends a second, over all connections.")
  private int rate = 10_000;

  private Latency() {}

  public static void main(String[] args) {
    Settings.execute(new Latency(), args);
  }

  @Override
  public Integer call() throws IOException {
    settings.check();
    if (rate < 1) throw new IllegalArgumentException("--rate must be at least 1");
    Shape shape = settings.override(SHAPE);
    try (var launcher = new Launcher();
        Children servers = launcher.servers(settings, Launcher.steadyHeap(128), "echo", shape)) {
      Turns<Turn> turns = measure(servers, shape);
      print(turns);
      printByDisturbance(turns);
    }
    return 0;
  }

  private Turns<Turn> measure(Children servers, Shape shape) throws IOException {
    List<Contender> contenders = settings.contenders();
    var floods = new HashMap<Contender, ClosedLoop>();
    var loads = new HashMap<Contender, OpenLoop>();
    for (Contender each : contenders) {
      InetSocketAddress address = servers.get(each).awaitAddress();
      floods.put(each, new ClosedLoop(address, shape));
      loads.put(each, new OpenLoop(address, shape, rate, System::nanoTime));
    }
    Turns.Step<Turn> turn =
        each -> {
          awaitQuiet(servers);
          return turn(servers.get(each), requireNonNull(loads.get(each)));
        };
    try (Closeable _ = settings.cores.pin(servers)) {
      // At the fixed rate, compiling would take far longer. Unrecorded rounds then compile the
      // rest.
      Duration third = settings.warmUp().dividedBy(3);
      Turns.take(2, contenders, each -> requireNonNull(floods.get(each)).run(third));
      Turns.take((int) third.dividedBy(Turns.LENGTH), contenders, turn);
      return Turns.take(settings.rounds, contenders, turn);
    }
  }

  private Turn turn(Child server, OpenLoop load) throws IOException {
    JvmWork workBefore = JvmWork.of(server.pid());
    long began = System.nanoTime();
    long before = CpuClock.nanos(server.pid());
    OpenLoop.Result result = load.run(Math.ceilDiv(rate * Turns.LENGTH.toMillis(), 1000));
    long used = CpuClock.nanos(server.pid()) - before;
    double shareOfCore = (double) used / (System.nanoTime() - began);
    JvmWork work = JvmWork.of(server.pid()).since(workBefore);
    var disturbance = Disturbance.of(work, result.sendDelays().getMaxValue());
    return new Turn(result.latencies(), result.sendDelays(), shareOfCore, disturbance);
  }

  /** What one turn leaves a JVM to compile must not take the core from the next turn. */
  private static void awaitQuiet(Children servers) throws IOException {
    for (int look = 0; look < MAX_LOOKS; look++) {
      long before = cpuNanosWithOwn(servers);
      LockSupport.parkNanos(LOOK_NANOS);
      if (cpuNanosWithOwn(servers) - before < LOOK_NANOS / 2) return;
    }
  }

  private static long cpuNanosWithOwn(Children servers) throws IOException {
    long sum = CpuClock.nanos(ProcessHandle.current().pid());
    for (Child server : servers.all()) sum += CpuClock.nanos(server.pid());
    return sum;
  }

  private static void print(Turns<Turn> turns) {
    var usualP99 = turns.medians(turn -> micros(turn.latencies(), 99));
    var shares = turns.medians(Turn::shareOfCore);
    System.out.print(Markdown.head("Latency (us)", TITLES));
    turns
        .results()
        .forEach((contender, own) -> {
          Histogram latencies = sum(own, Turn::latencies);
          var cells = new ArrayList<String>();
          for (double percentile : PERCENTILES)
            cells.add(Markdown.number(micros(latencies, percentile)));
          cells.add(Markdown.number(requireNonNull(usualP99.get(contender))));
          cells.add(Markdown.number(micros(sum(own, Turn::sendDelays), 99)));
          cells.add(Math.round(requireNonNull(shares.get(contender)) * 100) + "%");
          System.out.print(Markdown.line(contender.toString(), cells));
        });
  }

  private static void printByDisturbance(Turns<Turn> turns) {
    List<Disturbance> causes = List.of(Disturbance.values());
    System.out.println();
    System.out.print(
        Markdown.head("p99 (us), and turns", causes.stream().map(cause -> cause.title).toList()));
    turns
        .results()
        .forEach((contender, own) ->
            System.out.print(
                Markdown.line(
                    contender.toString(),
                    causes.stream().map(cause -> p99Of(own, cause)).toList())));
  }

  private static String p99Of(List<Turn> turns, Disturbance cause) {
    List<Turn> some = turns.stream().filter(turn -> turn.disturbance() == cause).toList();
    if (some.isEmpty()) return "";
    return Markdown.number(micros(sum(some, Turn::latencies), 99)) + " (" + some.size() + ")";
  }

  private static Histogram sum(List<Turn> turns, Function<Turn, Histogram> part) {
    var sum = new Histogram(3);
    for (Turn turn : turns) sum.add(part.apply(turn));
    return sum;
  }

  private static double micros(Histogram nanos, double percentile) {
    return nanos.getValueAtPercentile(percentile) / 1e3;
  }
}
