package io.eddy.benchmarks;

import static io.eddy.sim.Chaos.Kind.CRASH;
import static io.eddy.sim.Chaos.Kind.CUT;
import static io.eddy.sim.Chaos.Kind.DEGRADE;
import static io.eddy.sim.Chaos.Kind.FAIL_ACCEPTS;
import static io.eddy.sim.Chaos.Kind.FAIL_CONNECTS;
import static io.eddy.sim.Chaos.Kind.HOLD;
import static io.eddy.sim.Chaos.Kind.KILL;
import static io.eddy.sim.Chaos.Kind.PARTITION;
import static io.eddy.sim.Chaos.Kind.PAUSE;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.examples.election.Node;
import io.eddy.sim.Conditions;
import io.eddy.sim.Host;
import io.eddy.sim.Simulation;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/** Measures the simulator. Arguments: any of {@code messages}, {@code seeds}, {@code hosts}. */
public final class SimulationBenchmark {
  private static final int PORT = 7000;
  private static final int MESSAGE = 32;
  private static final int ROUNDS = 5;

  private long delivered;

  private SimulationBenchmark() {}

  public static void main(String[] arguments) {
    Logger.getLogger("").setLevel(Level.SEVERE); // Faults provoke warnings.
    for (String part :
        arguments.length > 0 ? List.of(arguments) : List.of("messages", "seeds", "hosts")) {
      switch (part) {
        case "messages" -> {
          new SimulationBenchmark().messages(1);
          new SimulationBenchmark().messages(16);
        }
        case "seeds" -> {
          seeds("a fault every 2 s", SimulationBenchmark::steadyFaults);
          seeds("default chaos", Simulation::chaos);
        }
        case "hosts" -> new SimulationBenchmark().hosts();
        default -> throw new IllegalArgumentException(part + " is not messages, seeds or hosts");
      }
    }
  }

  /** Inside a simulation, {@code System.nanoTime()} is virtual. */
  private static long realNanos() {
    return ManagementFactory.getRuntimeMXBean().getUptime() * 1_000_000;
  }

  /** Times rounds of work after two to warm up. The work returns how much it did. */
  private static void report(String what, Supplier<Long> work) {
    double[] rates = new double[ROUNDS];
    for (int round = -2; round < ROUNDS; round++) {
      long start = realNanos();
      long count = work.get();
      if (round >= 0) rates[round] = count * 1e9 / (realNanos() - start);
    }
    Arrays.sort(rates);
    System.out.printf(
        "%s: %,.0f a second (%,.0f to %,.0f)%n",
        what, rates[ROUNDS / 2], rates[0], rates[ROUNDS - 1]);
  }

  /** Counts each whole message that it reads, and answers it with a write of its own if asked. */
  private final class Counter extends SimpleChannelInboundHandler<ByteBuf> {
    private final boolean answers;
    private int partial;

    Counter(boolean answers) {
      this.answers = answers;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf bytes) {
      for (partial += bytes.readableBytes(); partial >= MESSAGE; partial -= MESSAGE) {
        delivered++;
        if (answers) ctx.write(Unpooled.wrappedBuffer(new byte[MESSAGE]), ctx.voidPromise());
      }
      ctx.flush();
    }
  }

  private void serve(EventLoopGroup group) {
    new ServerBootstrap()
        .group(group)
        .childHandler(channel -> channel.pipeline().addLast(new Counter(true)))
        .bind(PORT)
        .syncUninterruptibly();
  }

  private ChannelFuture connect(EventLoopGroup group, String host, boolean answers) {
    return new Bootstrap().group(group).handler(new Counter(answers)).connect(host, PORT);
  }

  private void messages(int inFlight) {
    try (var sim = new Simulation(1)) {
      serve(sim.host("server").group());
      for (int i = 0; i < 4; i++) {
        connect(sim.host("client" + i).group(), "server", true)
            .syncUninterruptibly()
            .channel()
            .writeAndFlush(Unpooled.wrappedBuffer(new byte[MESSAGE * inFlight]));
      }
      report(
          "Messages, " + inFlight + " in flight on each connection",
          () -> {
            long before = delivered;
            sim.runUntil("a round is over", () -> delivered - before >= 1_000_000);
            return delivered - before;
          });
    }
  }

  /**
   * A fixed load, so that its figure follows the simulator's speed and not the search's choices.
   */
  private static void steadyFaults(Simulation sim) {
    sim.conditions(Conditions.LAN);
    sim.chaos()
        .only(PARTITION, CUT, HOLD, DEGRADE, PAUSE, CRASH, KILL, FAIL_ACCEPTS, FAIL_CONNECTS)
        .every(ofSeconds(2))
        .lastingUpTo(ofSeconds(3));
  }

  private static void seeds(String load, Consumer<Simulation> faults) {
    var seeds = new AtomicLong();
    report(
        "Seeds of a five-host minute with " + load,
        () -> {
          for (int i = 0; i < 100; i++) election(seeds.incrementAndGet(), faults);
          return 100L;
        });
  }

  private static void election(long seed, Consumer<Simulation> faults) {
    try (var sim = new Simulation(seed)) {
      List<Host> hosts = IntStream.range(0, 5).mapToObj(i -> sim.host("node" + i)).toList();
      Node[] nodes = new Node[hosts.size()];
      for (Host each : hosts) {
        each.start(host -> {
          var node = new Node(host.group(), host.name(), host::note);
          nodes[hosts.indexOf(host)] = node;
          node.listen(host.address(PORT)).sync();
          node.join(
              hosts.stream()
                  .filter(other -> other != host)
                  .map(other -> other.address(PORT))
                  .toList());
        });
      }
      sim.always(
          "at most one node leads",
          () -> {
            int leaders = 0;
            for (Node node : nodes) leaders += node.isLeader() ? 1 : 0;
            return leaders <= 1;
          });
      faults.accept(sim);
      sim.runFor(ofMinutes(1));
    }
  }

  /** Each host sends a heartbeat to ten others every second, and they answer. */
  private void hosts() {
    int count = 1000;
    long start = realNanos();
    try (var sim = new Simulation(1)) {
      List<EventLoopGroup> groups =
          IntStream.range(0, count)
              .<EventLoopGroup>mapToObj(i -> sim.host("host" + i).group())
              .toList();
      groups.forEach(this::serve);
      for (EventLoopGroup group : groups) {
        for (int i = 0; i < 10; i++) {
          Channel channel =
              connect(group, "host" + sim.random().nextInt(count), false)
                  .syncUninterruptibly()
                  .channel();
          group.scheduleAtFixedRate(
              () -> channel.writeAndFlush(Unpooled.wrappedBuffer(new byte[MESSAGE])),
              1,
              1,
              SECONDS);
        }
      }
      sim.chaos().only(PARTITION, PAUSE, DEGRADE);
      sim.runFor(ofMinutes(1));
      double seconds = (realNanos() - start) / 1e9;
      System.gc();
      System.out.printf(
          "%,d hosts, %,d connections, one minute: %,d messages in %.1f s, %d MiB live in a heap of at most %d%n",
          count,
          10 * count,
          delivered,
          seconds,
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
          Runtime.getRuntime().maxMemory() >> 20);
    }
  }
}
