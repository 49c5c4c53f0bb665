package io.eddy.channel;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.testkit.Await;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.FastThreadLocal;
import io.eddy.util.concurrent.Future;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ShutdownTest extends OnEveryDriver {
  @Test
  void closesChannelsRunsTasksAndHooksCancelsTimersThenRejects() throws Exception {
    var group = net.loop();
    var recorder = new Recorder();
    Net.Wire wire = net.wire(group, channel -> channel.pipeline().addLast(recorder));
    Queue<String> ran = new ConcurrentLinkedQueue<>();
    var loop = (SingleThreadEventLoop) group.next();
    Runnable withdrawn = () -> ran.add("withdrawn");
    loop.addShutdownHook(withdrawn);
    loop.addShutdownHook(() -> ran.add("hook"));
    loop.removeShutdownHook(withdrawn);
    Future<?> timer = group.schedule(() -> ran.add("timer"), 1, DAYS);
    group.execute(() -> ran.add("task"));
    ChannelFuture write = wire.channel().write(TestStream.buffer(0, 2 * MB));

    Future<?> termination = group.shutdownGracefully();
    assertThat(group.isShuttingDown()).isTrue();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(2 * MB);
    termination.sync();
    assertThat(write.isSuccess() && timer.isCancelled() && group.isTerminated()).isTrue();
    assertThat(ran).containsExactly("task", "hook");
    assertThat(recorder.history()).endsWith("inactive unregistered removed");
    assertThatThrownBy(() -> group.execute(() -> {}))
        .isInstanceOf(RejectedExecutionException.class);
    assertThatThrownBy(() -> group.schedule(() -> {}, 1, SECONDS))
        .isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void anIdleGroupEndsWithoutAnyTimePassing() throws Exception {
    EventLoopGroup group = net.group(builder -> builder.loops(2).ticker(() -> 0));
    net.wire(group, _ -> {});
    assertThat(group.shutdownGracefully().await(Await.PATIENCE)).isTrue();
  }

  @Test
  void tasksAreAcceptedUntilTheQuietPeriodPasses() throws Exception {
    var clock = new AtomicLong();
    EventLoopGroup group = net.group(builder -> builder.ticker(clock::get));
    group.scheduleAtFixedRate(() -> {}, 0, 1, MINUTES);
    Future<?> termination = group.shutdownGracefully(1, 10, HOURS);
    for (int i = 0; i < 3; i++) group.submit(() -> clock.addAndGet(MINUTES.toNanos(50))).sync();
    assertThat(termination.isDone()).isFalse();
    Await.until("it ends", () -> clock.addAndGet(MINUTES.toNanos(1)) > 0 && termination.isDone());
    assertThat(clock.get()).isGreaterThan(MINUTES.toNanos(200));
  }

  @Test
  void theDeadlineFailsWhatAStalledPeerHasNotRead() throws Exception {
    EventLoopGroup group = net.loop();
    Channel channel = net.wire(group, _ -> {}).channel();
    ChannelFuture write = channel.writeAndFlush(TestStream.buffer(0, 4 * MB));
    group.shutdownGracefully(0, 50, MILLISECONDS).sync();
    assertThat(write.cause())
        .isInstanceOf(ClosedChannelException.class)
        .hasMessageContainingAll(channel.id().asShortText(), "shutdownGracefully");
    assertThat(channel.closeFuture().isDone()).isTrue();
  }

  @Test
  void everyTaskIsRunOrRejectedAndEveryWriteCompletes() throws Exception {
    for (int round = 0; round < 10; round++) {
      EventLoopGroup group = net.loop();
      Channel channel = net.wire(group, _ -> {}).channel();
      var owed = new AtomicLong();
      var submitted = new AtomicLong();
      Thread racer =
          Thread.ofPlatform()
              .start(() -> {
                for (int afterEnd = 0; afterEnd < 10; afterEnd += group.isTerminated() ? 1 : 0) {
                  owed.addAndGet(2);
                  channel
                      .writeAndFlush(TestStream.buffer(0, 1))
                      .addListener(_ -> owed.decrementAndGet());
                  try {
                    group.execute(owed::decrementAndGet);
                  } catch (RejectedExecutionException _) {
                    owed.decrementAndGet();
                  }
                  submitted.incrementAndGet();
                }
              });
      Await.until("the race is on", () -> submitted.get() > 100);
      group.shutdownNow();
      racer.join();
      assertThat(owed).hasValue(0);
      assertThat(channel.close().await().isSuccess()).isTrue();
    }
  }

  @Test
  void aDeregisteredChannelCanBeClosedAfterItsLoopHasEnded() throws Exception {
    EventLoopGroup group = net.loop();
    Net.Wire wire = net.wire(group, _ -> {});
    wire.channel().deregister().sync();
    ChannelFuture write = wire.channel().write(TestStream.buffer(0, 10));
    group.close();
    wire.channel().close().sync();
    assertThat(write.cause()).isInstanceOf(ClosedChannelException.class);
    assertThat(wire.peer().receiveToEnd()).isZero();
  }

  @Test
  void aChannelClosedAsTheThreadLocalsAreRemovedGetsItsLastEvents() throws Exception {
    EventLoopGroup group = net.loop();
    var recorder = new Recorder();
    Channel channel = net.wire(group, each -> each.pipeline().addLast(recorder)).channel();
    channel.deregister().sync();
    var kept =
        new FastThreadLocal<Channel>() {
          @Override
          protected void onRemoval(Channel value) {
            value.close();
          }
        };
    group.submit(() -> kept.set(channel)).sync();
    group.close();
    assertThat(recorder.history()).endsWith("inactive removed");
  }

  @Test
  void aTaskForTheEndOfATurnIsRejectedOnceNoTurnIsLeft() throws Exception {
    var loop = (SingleThreadEventLoop) net.loop().next();
    var outcome = new CompletableFuture<Object>();
    loop.schedule(() -> {}, Duration.ofDays(1))
        .addListener(_ -> {
          try {
            loop.executeAfterEventLoopIteration(() -> outcome.complete("ran"));
          } catch (RejectedExecutionException rejected) {
            outcome.complete(rejected);
          }
        });
    loop.close();
    assertThat(outcome.getNow("vanished")).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void shutdownRejectsTasksAtOnceAndStillSendsWhatWasWritten() throws Exception {
    var group = net.loop();
    Net.Wire wire = net.wire(group, _ -> {});
    ChannelFuture write = wire.channel().write(TestStream.buffer(0, 2 * MB));
    var mayGoOn = new CompletableFuture<Void>();
    group.execute(mayGoOn::join);
    Future<Integer> accepted = group.submit(() -> 1);
    try {
      group.shutdown();
      assertThat(group.isShutdown()).isTrue();
      assertThatThrownBy(() -> group.execute(() -> {}))
          .isInstanceOf(RejectedExecutionException.class);
    } finally {
      mayGoOn.complete(null);
    }
    assertThat(wire.peer().receiveToEnd()).isEqualTo(2 * MB);
    write.sync();
    assertThat(accepted.get()).isOne();
    group.terminationFuture().sync();
  }
}
