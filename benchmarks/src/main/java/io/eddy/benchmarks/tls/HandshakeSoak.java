package io.eddy.benchmarks.tls;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.nio.NioIoHandler;
import io.eddy.handler.ssl.OpenSsl;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * {@code HandshakeSoak [HANDSHAKES]} runs every {@link Scenario} in turn over loopback, with
 * OpenSSL at both ends. It exits with 1 if resident memory grows after the warm-up, or if a
 * handshake ends otherwise than it should. It needs Linux.
 */
public final class HandshakeSoak {
  private static final int WARM_UP_TENTHS = 2;

  /** In a whole run, that is 26 bytes for each handshake, or 655 if only one scenario leaks. */
  private static final long MAX_GROWTH_KIB = 2048;

  /** The heap cannot grow, and the optimizing compiler's megabytes of scratch space stay out. */
  private static final List<String> STEADY_JVM =
      List.of(
          "-Xms64m",
          "-Xmx64m",
          "-XX:+AlwaysPreTouch",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "--enable-native-access=ALL-UNNAMED");

  private HandshakeSoak() {}

  public static void main(String[] args) throws Exception {
    List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments();
    if (!flags.containsAll(STEADY_JVM)) System.exit(runInSteadyJvm(flags, args));
    int handshakes = args.length == 0 ? 100_000 : Integer.parseInt(args[0]);
    if (handshakes < 1) throw new IllegalArgumentException("HANDSHAKES must be at least 1");
    long growth;
    try (var loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory())) {
      growth = soak(loop, handshakes);
    }
    boolean flat = growth <= MAX_GROWTH_KIB;
    System.out.printf(
        "%n%s: %,d KiB more after the warm-up, where %,d are allowed%n",
        flat ? "Flat" : "NOT FLAT", growth, MAX_GROWTH_KIB);
    System.exit(flat ? 0 : 1);
  }

  private static int runInSteadyJvm(List<String> flags, String[] args) throws Exception {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.addAll(STEADY_JVM);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.add(HandshakeSoak.class.getName());
    command.addAll(List.of(args));
    Process soak = new ProcessBuilder(command).inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(soak::destroy));
    return soak.waitFor();
  }

  /** Returns by how many KiB the highest reading after the warm-up exceeds that at its end. */
  private static long soak(EventLoopGroup loop, int handshakes) throws Exception {
    var pairs = new ArrayList<Peers>();
    for (Scenario scenario : Scenario.all()) pairs.add(new Peers(scenario, loop));
    System.out.printf("%s, %d scenarios%n%n", OpenSsl.versionString(), pairs.size());
    System.out.println("| Handshakes | Resident (KiB) |\n|--:|--:|");
    long done = 0;
    long warm = 0;
    long growth = 0;
    for (int tenth = 1; tenth <= 10; tenth++) {
      for (; done * 10 < (long) handshakes * tenth; done += pairs.size()) {
        // One at a time for each scenario, so a client always has the ticket of the one before.
        CompletableFuture.allOf(
                pairs.stream().map(Peers::connect).toArray(CompletableFuture<?>[]::new))
            .get(1, MINUTES);
      }
      long resident = residentKib();
      System.out.printf("| %,d | %,d |%n", done, resident);
      if (tenth <= WARM_UP_TENTHS) warm = resident;
      else growth = Math.max(growth, resident - warm);
    }
    return growth;
  }

  private static long residentKib() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1"));
  }
}
