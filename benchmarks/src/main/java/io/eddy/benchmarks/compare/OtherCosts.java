package io.eddy.benchmarks.compare;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Costs that are not a request's: tasks, timers, idle connections and starting. No core is pinned.
 */
record OtherCosts(Settings settings, Launcher launcher) {
  private static final int IDLE_CONNECTIONS = 15_000;
  private static final int WARM_UP_TRIALS = 2;
  private static final Pattern LIVE_HEAP = Pattern.compile("(?m)^Total +\\d+ +(\\d+)");
  private static final Pattern OFF_HEAP = Pattern.compile("Other \\(.*committed=(\\d+)");

  List<Row> loop() throws IOException {
    try (var loops =
        new Children(
            settings.contenders(),
            each -> launcher.start(each, Launcher.steadyHeap(512), "LoopTrials"))) {
      return List.of(
          trial(loops, "task", "task from another thread (ns)"),
          trial(loops, "timer-reset", "timeout reset (ns)"),
          trial(loops, "timer-lateness", "timer lateness (us)"));
    }
  }

  private Row trial(Children loops, String trial, String name) throws IOException {
    Turns.Step<Double> turn = each -> Double.valueOf(loops.get(each).ask(trial));
    Turns.take(WARM_UP_TRIALS, settings.contenders(), turn);
    return row(name, turn);
  }

  /** Memory does not drift, so one round is enough. */
  Row idle() throws IOException {
    Turns<Double> turns = Turns.take(1, settings.contenders(), this::bytesForIdleConnection);
    return new Row(Row.Table.OTHER, "idle connection (bytes)", turns.medians(Double::doubleValue));
  }

  Row start() throws IOException {
    for (Contender each : settings.contenders()) launcher.build(each.library());
    return row("launch to first echo (ms)", this::millisToFirstEcho);
  }

  private Row row(String name, Turns.Step<Double> turn) throws IOException {
    Turns<Double> turns = Turns.take(settings.rounds, settings.contenders(), turn);
    return new Row(Row.Table.OTHER, name, turns.driftCorrectedMedians(Double::doubleValue));
  }

  private double millisToFirstEcho(Contender contender) throws IOException {
    long launched = System.nanoTime();
    try (Child server = echoServer(contender);
        var socket = new Socket()) {
      echoOneByte(socket, server.awaitAddress());
      return (System.nanoTime() - launched) / 1e6;
    }
  }

  private double bytesForIdleConnection(Contender contender) throws IOException {
    int count = Objects.requireNonNullElse(settings.connections, IDLE_CONNECTIONS);
    var sockets = new ArrayList<Socket>();
    try (Child server = echoServer(contender, "-Xmx512m", "-XX:NativeMemoryTracking=summary")) {
      InetSocketAddress address = server.awaitAddress();
      long withOne = 0;
      while (sockets.size() <= count) {
        sockets.add(new Socket());
        echoOneByte(sockets.getLast(), address);
        if (sockets.size() == 1) withOne = liveBytes(server);
      }
      return (double) (liveBytes(server) - withOne) / count;
    } finally {
      for (Socket socket : sockets) socket.close();
    }
  }

  private Child echoServer(Contender contender, String... flags) throws IOException {
    return launcher.server(contender, List.of(flags), "echo", settings.handlers, 0);
  }

  private static void echoOneByte(Socket socket, InetSocketAddress server) throws IOException {
    socket.setSoLinger(true, 0);
    socket.setSoTimeout(10_000);
    socket.connect(server);
    socket.getOutputStream().write('e');
    if (socket.getInputStream().read() != 'e') throw new IOException("Wrong reply");
  }

  /** The JVM counts direct buffers and foreign memory as "Other", and omits that while it is 0. */
  private static long liveBytes(Child server) throws IOException {
    String jcmd = Child.jdkTool("jcmd");
    String pid = "" + server.pid();
    Matcher heap = LIVE_HEAP.matcher(Child.output(jcmd, pid, "GC.class_histogram"));
    if (!heap.find()) throw new IOException("jcmd did not report the heap's total");
    Matcher offHeap = OFF_HEAP.matcher(Child.output(jcmd, pid, "VM.native_memory", "scale=B"));
    return Long.parseLong(heap.group(1)) + (offHeap.find() ? Long.parseLong(offHeap.group(1)) : 0);
  }
}
