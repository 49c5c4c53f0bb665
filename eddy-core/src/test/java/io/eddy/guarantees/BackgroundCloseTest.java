package io.eddy.guarantees;

import static io.eddy.guarantees.Budgets.MESSAGE;
import static io.eddy.guarantees.Budgets.awaitStall;
import static io.eddy.guarantees.Budgets.block;
import static io.eddy.guarantees.Budgets.budgeted;
import static io.eddy.guarantees.Budgets.stallSoon;
import static io.eddy.guarantees.Budgets.write;
import static io.eddy.guarantees.Budgets.writeOnLoop;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SingleThreadEventLoop;
import io.eddy.testkit.Await;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryChannel;
import io.eddy.testkit.Recorder;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A close never waits for a dead peer, and never gives up on a slow one. */
class BackgroundCloseTest extends OnEveryChannel {
  private static final int REPLY = 2 * MB;

  private final AtomicLong clock = new AtomicLong();

  private EventLoopGroup loopOnTheTestsClock() {
    return net.group(builder -> builder.ticker(clock::get));
  }

  /** Moves the clock in steps, between which the loop runs its timers and does its I/O. */
  private void pass(EventLoopGroup loop, int seconds) {
    for (int i = 0; i < 4 * seconds && !loop.isTerminated(); i++) {
      clock.addAndGet(MILLISECONDS.toNanos(250));
      for (int turn = 0; turn < 2; turn++) {
        var done = new CompletableFuture<Void>();
        loop.terminationFuture().addListener(_ -> done.complete(null));
        try {
          ((SingleThreadEventLoop) loop.next())
              .executeAfterEventLoopIteration(() -> done.complete(null));
        } catch (RejectedExecutionException _) {
          // It is ending.
        }
        done.join();
      }
    }
  }

  @Test
  void aCloseCompletesOnceThePeerStallsAndTheBytesGoOn() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire = net.wire(net.loop(), channel -> channel.pipeline().addLast(recorder));
    stallSoon(wire.channel());
    List<ChannelFuture> writes = writeOnLoop(wire.channel(), REPLY);
    wire.channel().close().sync();
    Await.until("it is inactive", recorder::isFinished);
    assertThat(writes.getLast().isDone()).isFalse();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(REPLY);
    writes.getLast().sync();
    assertThat(logs.lines()).isEmpty();
  }

  @Test
  void aChannelThatIsStalledAlreadyClosesAtOnce() throws Exception {
    Net.Wire wire = net.wire(net.loop(), Budgets::stallSoon);
    writeOnLoop(wire.channel(), REPLY);
    awaitStall(wire.channel());
    assertThat(wire.channel().eventLoop().submit(() -> wire.channel().close().isDone()).get())
        .isTrue();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(REPLY);
  }

  @Test
  void aReaderMayPauseForMostOfAMinuteAgainAndAgain() throws Exception {
    EventLoopGroup loop = loopOnTheTestsClock();
    Net.Wire wire = net.wire(loop, _ -> {});
    writeOnLoop(wire.channel(), 3 * MB);
    wire.channel().close();
    for (int i = 0; i < 3; i++) {
      pass(loop, 50);
      assertThat(wire.peer().receive(MB)).isEqualTo(MB);
    }
  }

  @Test
  void afterAMinuteWithoutProgressTheLossIsLoggedWhoeverListens() throws Exception {
    EventLoopGroup loop = loopOnTheTestsClock();
    Channel channel = net.wire(loop, _ -> {}).channel();
    ChannelFuture last = writeOnLoop(channel, REPLY).getLast().addListener(_ -> {});
    channel.close();
    while (!last.isDone()) pass(loop, 1);
    assertThat(clock.get()).isGreaterThanOrEqualTo(SECONDS.toNanos(60));
    assertThat(last.cause()).isInstanceOf(ClosedChannelException.class);
    loop.shutdownNow();
    loop.terminationFuture().sync();
    assertThat(logs.lines()).singleElement().asString().contains("unsent", "60000 ms");
  }

  @Test
  void aLongHandlerDoesNotUseUpTheTimeout() throws Exception {
    EventLoopGroup loop = loopOnTheTestsClock();
    Net.Wire wire =
        net.wire(loop, each -> each.setOption(ChannelOption.CLOSE_TIMEOUT_MILLIS, 5000));
    loop.submit(
            () -> {
              clock.addAndGet(SECONDS.toNanos(100));
              write(wire.channel(), 0, REPLY);
              wire.channel().close();
            })
        .sync();
    pass(loop, 3);
    assertThat(wire.peer().receiveToEnd()).isEqualTo(REPLY);
  }

  @Test
  void aTimeoutThatIsSetMakesTheCloseItselfWait() throws Exception {
    Net.Wire wire = net.wire(net.loop(), Budgets::stallSoon);
    wire.channel().setOption(ChannelOption.CLOSE_TIMEOUT_MILLIS, 60_000);
    ChannelFuture last = writeOnLoop(wire.channel(), REPLY).getLast();
    awaitStall(wire.channel());
    ChannelFuture close = wire.channel().close();
    Net.turns(wire.channel().eventLoop());
    assertThat(close.isDone()).isFalse();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(REPLY);
    close.sync();
    assertThat(last.isSuccess()).isTrue();
  }

  @Test
  void terminationWaitsForAsLongAsThePeerMakesProgress() throws Exception {
    EventLoopGroup loop = loopOnTheTestsClock();
    Net.Wire wire = net.wire(loop, _ -> {});
    ChannelFuture last = writeOnLoop(wire.channel(), 4 * MB).getLast();
    loop.shutdownGracefully();
    for (int i = 0; i < 3; i++) {
      pass(loop, 10);
      assertThat(wire.peer().receive(MB)).isEqualTo(MB);
    }
    assertThat(last.isDone()).isFalse();
    long lastRead = clock.get();
    while (!loop.isTerminated()) pass(loop, 1);
    assertThat(clock.get() - lastRead).isBetween(SECONDS.toNanos(14), SECONDS.toNanos(50));
    assertThat(last.cause()).hasMessageContaining("shutdown timed out");
    Await.until("it is logged", () -> logs.has("unsent"));
  }

  @Test
  void theBudgetTakesTheMemoryOfAClosedChannelBack() throws Exception {
    EventLoopGroup group = budgeted(net);
    Channel closed = net.wire(group, Budgets::stallSoon).channel();
    ChannelFuture last = writeOnLoop(closed, 5 * MB).getLast();
    closed.close().sync();
    Net.Wire open = net.wire(group, Budgets::neverStall);
    writeOnLoop(open.channel(), 5 * MB);
    assertThat(last.await().cause()).isInstanceOf(ChannelEvictedException.class);
    Await.until("it is logged", () -> logs.has("unsent"));
    assertThat(open.peer().receive(5 * MB)).isEqualTo(5 * MB);
  }

  @Test
  void aPeerThatOnlyGoesAwayCausesNoWarning() throws Exception {
    EventLoopGroup loop = net.loop();
    Net.Wire wire = net.wire(loop, _ -> {});
    writeOnLoop(wire.channel(), REPLY);
    wire.peer().reset();
    wire.channel().closeFuture().sync();
    writeOnLoop(wire.channel(), MESSAGE);
    loop.close();
    assertThat(logs.lines()).isEmpty();
  }

  @Test
  void aChannelThatIsNotReadingNoticesAHangUp() throws Exception {
    Net.Wire wire = net.wire(net.loop(), channel -> channel.config().setAutoRead(false));
    wire.peer().close();
    assertThat(wire.channel().closeFuture().await(Await.PATIENCE.toMillis())).isTrue();
  }

  @Test
  void aBlockedHandlerLearnsThatItsPeerHasGone() throws Exception {
    EventLoopGroup loop = loopOnTheTestsClock();
    EventLoopGroup executor = net.loop();
    var learnt = new CompletableFuture<Boolean>();
    Handlers.OnRead longPoll =
        (ctx, request) -> {
          request.release();
          Await.until("the channel is inactive", () -> !ctx.channel().isActive());
          learnt.complete(true);
        };
    Net.Wire wire =
        net.wire(loop, channel -> channel.pipeline().addLast(executor, Handlers.onRead(longPoll)));
    wire.peer().send(1);
    wire.peer().close();
    while (!learnt.isDone()) pass(loop, 1);
    assertThat(clock.get()).isGreaterThanOrEqualTo(SECONDS.toNanos(2));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReplyThatArrivedBeforeASendFailedIsDelivered(boolean autoRead) throws Exception {
    var recorder = new Recorder();
    Net.Wire wire = net.wire(net.loop(), channel -> channel.pipeline().addLast(recorder));
    wire.channel().config().setAutoRead(autoRead);
    ChannelFuture last =
        writeOnLoop(wire.channel(), REPLY)
            .getLast()
            .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    wire.peer().receive(1);
    CountDownLatch gate = block(wire.channel());
    wire.peer().send(100);
    wire.peer().close();
    gate.countDown();
    Await.until("it finishes", recorder::isFinished);
    assertThat(recorder.received()).isEqualTo(100);
    assertThat(last.await().cause()).isInstanceOf(IOException.class);
  }
}
