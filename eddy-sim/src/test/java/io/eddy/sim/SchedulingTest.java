package io.eddy.sim;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.handler.timeout.ReadTimeoutHandler;
import io.eddy.internal.loop.Reactor;
import io.eddy.sim.junit.Simulate;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Logs;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.BlockingOperationException;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.GlobalEventExecutor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulingTest {
  @Simulate(seeds = 1, agent = false)
  void withoutTheAgentALoopRunsOnTheTestsThread(Simulation sim) {
    assertThat(
            sim.host("host").group().submit(Thread::currentThread).syncUninterruptibly().getNow())
        .isSameAs(Thread.currentThread());
  }

  @Simulate(seeds = 3)
  void idleHandlersTimersAndShutdownFollowVirtualTime(Simulation sim) {
    Host host = sim.host("host");
    EventLoopGroup group = host.group();
    Wires.listen(
        group, child -> child.pipeline().addLast(new ReadTimeoutHandler(3600), new Recorder()));
    Wires.connect(group, "host", new Recorder()).closeFuture().syncUninterruptibly();
    assertThat(sim.now()).isBetween(ofHours(1), ofHours(1).plusMillis(5));
    var fired = new AtomicLong();
    host.timer().newTimeout(_ -> fired.set(sim.now().toHours()), 48, HOURS);
    sim.runUntil("it fires", () -> fired.get() == 49);
    group.shutdownGracefully(10, 60, MINUTES).syncUninterruptibly();
    assertThat(ofNanos(group.ticker().nanoTime()).toMinutes()).isEqualTo(49 * 60 + 10);
  }

  @Simulate(seeds = 1)
  void aTimedWaitTakesExactlyItsTimeout(Simulation sim) {
    assertThat(sim.host("host").group().next().newPromise().awaitUninterruptibly(3, HOURS))
        .isFalse();
    assertThat(sim.now()).isEqualTo(ofHours(3));
  }

  @Simulate(seeds = 3)
  void onlyTheLoopBeingSteppedIsCurrentEvenAcrossAWait(Simulation sim) {
    EventLoopGroup group = sim.host("host").group(2);
    EventLoop one = group.next();
    EventLoop two = group.next();
    List<List<Object>> seen = new ArrayList<>();
    Runnable look =
        () -> seen.add(List.of(one.inEventLoop(), two.inEventLoop(), "" + Reactor.current()));
    one.submit(
            () -> {
              two.submit(look).syncUninterruptibly();
              look.run();
              assertThatThrownBy(() -> one.newPromise().await())
                  .isInstanceOf(BlockingOperationException.class);
            })
        .syncUninterruptibly();
    look.run();
    assertThat(seen)
        .containsExactly(
            List.of(false, true, "host/loop-2"),
            List.of(true, false, "host/loop-1"),
            List.of(false, false, "null"));
  }

  @Test
  void theSeedDecidesTheInterleaving() {
    Set<List<Integer>> orders = new HashSet<>();
    for (int seed = 0; seed < 100; seed++) {
      try (var sim = new Simulation(seed)) {
        EventLoopGroup group = sim.host("host").group(3);
        List<Integer> order = new ArrayList<>();
        IntStream.range(0, 3).forEach(loop -> group.execute(() -> order.add(loop)));
        sim.runFor(ofMillis(1));
        orders.add(order);
      }
    }
    assertThat(orders).hasSize(6);
  }

  @Simulate(seeds = 1)
  void aTaskThatResubmitsItselfDoesNotStopTheClock(Simulation sim) {
    EventLoop loop = sim.host("host").group().next();
    loop.execute(
        new Runnable() {
          @Override
          public void run() {
            loop.execute(this);
          }
        });
    assertThat(loop.schedule(() -> {}, ofMillis(50)).awaitUninterruptibly(51, MILLISECONDS))
        .isTrue();
  }

  @Simulate(seeds = 1)
  void aHopelessWaitListsWhatEachHostWaitsOn(Simulation sim) {
    Wires.listen(sim.host("server").group(), Wires::deafen);
    Channel channel = Wires.connect(sim.host("client").group(), "server", new Recorder());
    sim.faults().crash(sim.host("spare"));
    channel.writeAndFlush(TestStream.buffer(0, 9));
    assertThatThrownBy(() -> channel.closeFuture().sync())
        .isInstanceOf(SimulationFailure.class)
        .hasMessageContainingAll(
            "Nothing is left",
            "waits for a connection",
            "9 bytes unread",
            "server/10.0.0.1:80 waits for input",
            "spare is down");
  }

  @Simulate(seeds = 1)
  void periodicTimersCannotKeepAHopelessWaitGoing(Simulation sim) {
    EventLoop loop = sim.host("host").group().next();
    loop.scheduleAtFixedRate(() -> {}, 1, 1, SECONDS);
    assertThatThrownBy(() -> loop.newPromise().sync())
        .hasMessageContainingAll("Gave up", "loop-1 next runs at");
  }

  @Simulate(seeds = 1)
  void anAssertionInATaskFailsTheRun(Simulation sim) {
    try (var _ = new Logs()) {
      sim.host("host").group().execute(() -> assertThat(1).as("in a task").isZero());
      assertThatThrownBy(() -> sim.runFor(ofSeconds(1))).hasMessageContaining("in a task");
    }
  }

  @Simulate(seeds = 5, twice = true)
  void anOffloadedHandlerMayWaitForItsWrites(Simulation sim) {
    Host host = sim.host("server");
    EventExecutorGroup workers = host.executors(2);
    ChannelHandler echo =
        Handlers.onRead((ctx, data) -> {
          assertThat(ctx.channel().eventLoop().inEventLoop()).isFalse();
          ctx.writeAndFlush(data).sync();
        });
    Wires.listen(host.group(), child -> child.pipeline().addLast(workers, echo));
    var replies = new Recorder();
    Wires.connect(sim.host("client").group(), "server", replies)
        .writeAndFlush(TestStream.buffer(0, 500_000));
    sim.runUntil("all is echoed", ofSeconds(1), () -> replies.received() == 500_000);
  }

  @Simulate(seeds = 3, twice = true)
  void theGlobalExecutorBelongsToTheHostThatUsesIt(Simulation sim) {
    List<String> ran = new ArrayList<>();
    for (String name : List.of("survivor", "victim")) {
      sim.host(name)
          .start(host ->
              GlobalEventExecutor.INSTANCE.schedule(
                  () -> {
                    if (host.globalExecutor().inEventLoop()) ran.add(name);
                  },
                  ofHours(1)));
    }
    sim.faults().crash(sim.host("victim"));
    sim.runFor(ofHours(2));
    assertThat(ran).containsExactly("survivor");
  }

  @Simulate(seeds = 3)
  void codeThatIsWaitingWhenItsHostCrashesGoesNoFurther(Simulation sim) {
    Host host = sim.host("host");
    Future<?> later = sim.host("other").group().schedule(() -> {}, ofSeconds(2));
    var resumed = new AtomicBoolean();
    try (var _ = new Logs()) {
      host.executors(1).execute(() -> resumed.set(later.awaitUninterruptibly().isDone()));
      sim.after(ofSeconds(1), () -> sim.faults().crash(host));
      sim.runFor(ofSeconds(3));
    }
    assertThat(later.isDone() && !resumed.get()).isTrue();
  }

  @Simulate(seeds = 5)
  void aCrashDuringAWaitSetsOffNoCallback(Simulation sim) {
    Host host = sim.host("server");
    Future<?> later = sim.host("other").group().schedule(() -> {}, ofSeconds(2));
    List<Recorder> recorders = new ArrayList<>();
    EventExecutorGroup workers = host.executors(1);
    Wires.listen(
        host.group(2),
        child -> {
          recorders.add(new Recorder());
          ChannelHandler waiter = Handlers.onRead((_, _) -> later.sync());
          if (recorders.size() == 1) child.pipeline().addLast(workers, waiter, recorders.getLast());
          else child.pipeline().addLast(waiter, recorders.getLast());
        });
    List<Channel> clients = new ArrayList<>();
    for (int i = 0; i < 2; i++)
      clients.add(Wires.connect(sim.host("client").group(), "server", new Recorder()));
    sim.runFor(ofMillis(10));
    clients.forEach(client -> client.writeAndFlush(TestStream.buffer(0, 1)));
    var told = new AtomicBoolean();
    host.executors(1).submit(() -> later.sync()).addListener(_ -> told.set(true));
    List<String> atCrash = new ArrayList<>();
    sim.after(
        ofSeconds(1),
        () -> {
          recorders.forEach(recorder -> atCrash.add(recorder.history()));
          sim.faults().crash(host);
        });
    try (var _ = new Logs()) {
      sim.runFor(ofSeconds(3));
    }
    assertThat(recorders).map(Recorder::history).hasSize(2).isEqualTo(atCrash);
    assertThat(told).isFalse();
  }

  @Simulate(seeds = 1)
  void aHandlersWaitCannotHideThatProgressCameLate(Simulation sim) {
    Host host = sim.host("host");
    Future<?> late = host.group().schedule(() -> {}, ofHours(1));
    host.executors(1).execute(late::awaitUninterruptibly);
    assertThatThrownBy(() -> sim.runUntil("it runs", ofSeconds(1), late::isDone))
        .hasMessageContaining("in vain");
  }

  @Test
  void aWaitAfterTheSimulationHasClosedIsAnError() {
    EventLoopGroup group;
    Channel server;
    try (var sim = new Simulation(1)) {
      group = sim.host("host").group();
      server = Wires.listen(group, _ -> {});
    }
    for (Future<?> future : List.of(server.closeFuture(), group.shutdownGracefully()))
      assertThatThrownBy(() -> future.await(1, SECONDS)).hasMessageContaining("has been closed");
    group.close();
  }

  @Simulate(seeds = 1)
  void listenersThatWaitDoNotHoldUpThoseOfOtherExecutors(Simulation sim) {
    var finished = new AtomicLong();
    for (int i = 0; i < 20; i++) {
      Host host = sim.host("host" + i);
      host.executors(1)
          .submit(() -> {})
          .addListener(_ -> {
            host.group().shutdownGracefully(1, 2, SECONDS).sync();
            finished.incrementAndGet();
          });
    }
    sim.runUntil("every group has ended", ofSeconds(3), () -> finished.get() == 20);
  }
}
