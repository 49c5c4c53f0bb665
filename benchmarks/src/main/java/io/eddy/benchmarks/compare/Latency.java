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
      "A driver whose name ends in -busy uses SelectStrategy.BUSY_WAIT."
    })
public final class Latency implements Callable<Integer> {
  private static final Shape SHAPE = new Shape(Shape.Protocol.ECHO, 16, 64, 1);
  private static final List<String> TITLES =
      List.of("p50 (us)", "p99 (us)", "p99.9 (us)", "Max (us)", "Server CPU");

  private record Turn(Histogram latencies, double shareOfCore) {}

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
        Children servers = launcher.servers(settings, "echo", shape)) {
      print(measure(servers, shape));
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
    Turns.Step<Turn> turn = each -> turn(servers.get(each), requireNonNull(loads.get(each)));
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
    long began = System.nanoTime();
    long before = CpuClock.nanos(server.pid());
    Histogram latencies = load.run(Math.ceilDiv(rate * Turns.LENGTH.toMillis(), 1000));
    long used = CpuClock.nanos(server.pid()) - before;
    return new Turn(latencies, (double) used / (System.nanoTime() - began));
  }

  private static void print(Turns<Turn> turns) {
    System.out.print(Markdown.head("Server", TITLES));
    for (var share : turns.medians(Turn::shareOfCore).entrySet()) {
      var all = new Histogram(3);
      for (Turn turn : requireNonNull(turns.results().get(share.getKey())))
        all.add(turn.latencies());
      var cells = new ArrayList<String>();
      for (double percentile : new double[] {50, 99, 99.9, 100}) {
        cells.add(Markdown.number(all.getValueAtPercentile(percentile) / 1e3));
      }
      cells.add(Math.round(share.getValue() * 100) + "%");
      System.out.print(Markdown.line(share.getKey().toString(), cells));
    }
  }
}
