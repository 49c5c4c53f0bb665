package io.eddy.sim;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.DefaultEventLoopGroup;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.epoll.Epoll;
import io.eddy.channel.epoll.EpollEventLoopGroup;
import io.eddy.channel.nio.NioEventLoopGroup;
import io.eddy.channel.nio.NioIoHandler;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.HashedWheelTimer;
import io.eddy.util.concurrent.DefaultEventExecutorGroup;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.VirtualThreadEventExecutorGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The groups and timers that a program makes belong to its host, with the agent or without. */
class OwnGroupsTest {
  private static final List<Supplier<EventLoopGroup>> LOOPS =
      List.of(
          EventLoopGroup::create,
          NioEventLoopGroup::new,
          DefaultEventLoopGroup::new,
          () -> Epoll.isAvailable() ? new EpollEventLoopGroup(3) : EventLoopGroup.create(3),
          () -> new MultiThreadIoEventLoopGroup(NioIoHandler.newFactory()));

  private static final List<Supplier<EventExecutorGroup>> WORKERS =
      List.of(() -> new DefaultEventExecutorGroup(2), VirtualThreadEventExecutorGroup::new);

  private static Simulation open(boolean hasAgent) {
    return hasAgent ? new Simulation(1) : Simulation.withoutAgent(1);
  }

  private static long echoOnEveryKindOfGroup(boolean hasAgent) {
    try (var sim = open(hasAgent)) {
      for (int i = 0; i < LOOPS.size(); i++) {
        Supplier<EventLoopGroup> loops = LOOPS.get(i);
        // These two belong to the test, and serve the server and the client all the same.
        EventExecutorGroup workers = WORKERS.get(i % 2).get();
        EventLoopGroup clientLoops = loops.get();
        Host server = sim.host("server" + i);
        server.start(_ ->
            Wires.listen(
                loops.get(),
                child -> {
                  ChannelHandler echo = Handlers.onRead((ctx, data) -> ctx.writeAndFlush(data));
                  child.pipeline().addLast(workers, echo);
                }));
        var replies = new Recorder();
        Channel client = Wires.connect(clientLoops, server.name(), replies);
        assertThat(client.remoteAddress()).isEqualTo(server.address(Wires.PORT));
        client.writeAndFlush(TestStream.buffer(0, 5000));
        sim.runUntil("all is echoed", ofSeconds(1), () -> replies.received() == 5000);
        clientLoops.close();
        sim.runFor(ofSeconds(1));
        workers.close();
        assertThat(workers.isTerminated()).isTrue();
      }
      return sim.fingerprint();
    }
  }

  @Test
  void everyKindOfGroupIsSimulatedAndTheAgentChangesNoTrace() {
    assertThat(echoOnEveryKindOfGroup(true)).isEqualTo(echoOnEveryKindOfGroup(false));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theyFollowVirtualTimeAndGoDownWithTheirHost(boolean hasAgent) {
    try (var sim = open(hasAgent)) {
      List<String> ran = new ArrayList<>();
      for (String name : List.of("survivor", "victim")) {
        Runnable task = () -> ran.add(name + " at " + sim.now().toHours());
        sim.host(name)
            .start(_ -> {
              LOOPS.forEach(loops -> loops.get().schedule(task, 1, HOURS));
              WORKERS.forEach(workers -> workers.get().schedule(task, 1, HOURS));
              new HashedWheelTimer().newTimeout(_ -> task.run(), 1, HOURS);
            });
      }
      sim.runFor(ofSeconds(1));
      sim.faults().crash(sim.host("victim"));
      sim.runFor(ofHours(2));
      assertThat(ran).hasSize(LOOPS.size() + WORKERS.size() + 1).containsOnly("survivor at 1");
    }
  }

  @Test
  void aGroupHasTheSameSizeOnAnyMachineAndItsFactorysThreads() {
    try (var _ = new Simulation(1)) {
      var group = new NioEventLoopGroup(Thread.ofPlatform().name("mine").factory());
      assertThat(group.executorCount()).isEqualTo(2);
      assertThat(
              group.submit(() -> Thread.currentThread().getName()).syncUninterruptibly().getNow())
          .isEqualTo("mine");
    }
  }
}
