package io.eddy.sim;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.group.DefaultChannelGroup;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Logs;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.GlobalEventExecutor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DeterminismTest {
  /** Prints the fingerprints of some runs. */
  static final class Runs {
    private Runs() {}

    public static void main(String[] arguments) {
      System.out.print(fingerprints());
    }
  }

  private static List<Long> fingerprints() {
    try (var _ = new Logs()) {
      return LongStream.range(0, 4).mapToObj(DeterminismTest::run).toList();
    }
  }

  /** Uses what the process shares: channel numbers, the pool, the budget, the global executor. */
  private static long run(long seed) {
    try (var sim = new Simulation(seed)) {
      sim.allowLeaks();
      sim.host("server")
          .writeBudget(1 << 20)
          .start(host -> {
            var everyone = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
            EventExecutorGroup workers = host.executors(2);
            Wires.listen(
                host.group(2),
                child -> {
                  everyone.add(child);
                  host.note(child.id().asShortText());
                  child
                      .pipeline()
                      .addLast(workers, Handlers.onRead((_, data) -> everyone.writeAndFlush(data)));
                });
          });
      for (int i = 0; i < 3; i++) sim.host("client" + i).start(DeterminismTest::chatter);
      sim.chaos().every(ofMillis(500)).lastingUpTo(ofSeconds(1));
      sim.runFor(ofSeconds(10));
      sim.host("server").note("" + sim.host("server").queuedBytes());
      return sim.fingerprint();
    }
  }

  private static void chatter(Host host) {
    EventLoopGroup group = host.group();
    Runnable visit =
        () -> {
          // The handler forgets to release, so that the collector has something to find.
          ChannelFuture connect = Wires.dial(group, "server", Handlers.onRead((_, _) -> {}));
          Channel channel = connect.channel();
          channel.config().setAutoRead(group.random().nextBoolean());
          connect.addListener(
              _ -> channel.writeAndFlush(TestStream.buffer(0, group.random().nextInt(100_000))));
          group.schedule(() -> channel.close(), ofSeconds(2));
        };
    group.scheduleAtFixedRate(visit, 0, 500, MILLISECONDS);
  }

  @Test
  void aSeedGivesTheSameTraceInOtherJvmsUnderOtherCollectors() throws Exception {
    List<Long> here = fingerprints();
    assertThat(here).doesNotHaveDuplicates().isEqualTo(fingerprints());
    for (List<String> flags :
        List.of(
            List.of(
                "-XX:+UseSerialGC",
                "-Xmn4m",
                "-XX:MaxDirectMemorySize=4m",
                "-XX:TieredStopAtLevel=1"),
            List.of(
                "-XX:+UseParallelGC", "-XX:+UseCompactObjectHeaders", "-XX:ActiveProcessorCount=7"),
            List.of("-XX:+UseZGC", "-Xmx256m"),
            List.of("-XX:+UseG1GC", "-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=0"))) {
      assertThat(ChildJvm.run(Runs.class, flags).output().lines().toList().getLast())
          .as("%s", flags)
          .isEqualTo(here.toString());
    }
  }

  private static <T> void assertRepeatable(Function<Simulation, T> program) {
    List<T> results = new ArrayList<>();
    for (int run = 0; run < 2; run++) {
      try (var sim = new Simulation(1)) {
        results.add(program.apply(sim));
      }
    }
    assertThat(results.getLast()).isEqualTo(results.getFirst());
  }

  @Test
  void hashTablesOfChannelsKeepTheirOrder() {
    assertRepeatable(sim -> {
      Set<Channel> channels = new HashSet<>();
      for (int i = 0; i < 20; i++) channels.add(Wires.listen(sim.host("h" + i).group(), _ -> {}));
      return channels.stream().map(channel -> channel.eventLoop().toString()).toList();
    });
  }

  @Test
  void channelGroupsKeepTheirNames() {
    assertRepeatable(_ -> new DefaultChannelGroup(GlobalEventExecutor.INSTANCE).name());
  }

  /** The order of {@code Set.of} changes from one JVM to the next. */
  @Test
  void theOrderInWhichHostsAreGivenDoesNotMatter() {
    var reversed = new AtomicBoolean();
    assertRepeatable(sim -> {
      List<Host> hosts = List.of(sim.host("a"), sim.host("b"), sim.host("c"));
      List<Host> given = reversed.getAndSet(true) ? hosts.reversed() : hosts;
      sim.faults().partition(given, List.of(sim.host("d")));
      sim.chaos().among(given);
      sim.runFor(ofSeconds(30));
      return sim.fingerprint();
    });
  }
}
