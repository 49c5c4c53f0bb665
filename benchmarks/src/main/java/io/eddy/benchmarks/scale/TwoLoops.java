package io.eddy.benchmarks.scale;

import static java.util.Objects.requireNonNull;

import io.eddy.benchmarks.scale.LoopTraffic.Load;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.monitor.Monitor;
import io.eddy.monitor.MonitoredLoop;
import io.eddy.util.concurrent.EventExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Shows whether two loops slow each other. Two busy cores are slower than one for the hardware's
 * and the kernel's own reasons, so the fair comparison is with two processes of one loop each.
 */
public final class TwoLoops {
  private TwoLoops() {}

  /** The arguments name loads. With none, it runs them all. */
  public static void main(String[] args) throws Exception {
    Process first = startWorker();
    Process second = startWorker();
    for (Load load : Load.values()) {
      if (args.length > 0 && !List.of(args).contains(load.name())) continue;
      // Both processes have a part in every figure, since one may be better compiled.
      new Variants()
          .add("two processes of one loop", () -> cost(load, 1, first, second))
          .add("two loops in one process", () -> (cost(load, 2, first) + cost(load, 2, second)) / 2)
          .add("one loop alone", () -> (cost(load, 1, first) + cost(load, 1, second)) / 2)
          .compare(load + ": CPU of the loops for each request, at both ends (ns)");
    }
  }

  private static Process startWorker() throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Worker.class.getName())
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  private static double cost(Load load, int loops, Process... workers) throws IOException {
    for (Process worker : workers) worker.outputWriter().append(load + " " + loops + "\n").flush();
    double sum = 0;
    for (Process worker : workers)
      sum += Double.parseDouble(requireNonNull(worker.inputReader().readLine(), "A worker failed"));
    return sum / workers.length;
  }

  /** Reads a load and a number of loops, and prints the cost. It ends with its input. */
  static final class Worker {
    private Worker() {}

    public static void main(String[] args) throws Exception {
      try (var group = EventLoopGroup.builder().loops(2).build()) {
        Map<Load, List<LoopTraffic>> traffic = new EnumMap<>(Load.class);
        for (Load load : Load.values()) {
          List<LoopTraffic> each = new ArrayList<>();
          for (EventExecutor loop : group) each.add(new LoopTraffic((EventLoop) loop, load));
          traffic.put(load, each);
        }
        // It packs the loops' lasting objects together, as a long run would.
        System.gc();
        for (String line; (line = IO.readln()) != null; ) {
          String[] words = line.split(" ", -1);
          List<LoopTraffic> all = requireNonNull(traffic.get(Load.valueOf(words[0])));
          IO.println(turn(group, all.subList(0, Integer.parseInt(words[1]))));
        }
      }
    }

    private static double turn(EventLoopGroup group, List<LoopTraffic> busy) throws Exception {
      long before = Variants.cpuNanos(group);
      var runs = busy.stream().map(LoopTraffic::run).toList();
      Monitor.loops().forEach(MonitoredLoop::stats);
      long requests = 0;
      for (var run : runs) requests += run.get(10, TimeUnit.SECONDS);
      return (double) (Variants.cpuNanos(group) - before) / requests;
    }
  }
}
