package io.eddy.channel;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.eddy.channel.socket.DuplexChannel;
import io.eddy.internal.flow.Flow;
import io.eddy.testkit.Await;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Peer;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.BlockingOperationException;
import io.eddy.util.concurrent.DefaultEventExecutorGroup;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.VirtualThreadEventExecutorGroup;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Handlers on other executors. */
class OffloadTest extends OnEveryDriver {
  private final EventExecutorGroup pool = new DefaultEventExecutorGroup(2);
  private final EventExecutorGroup virtual = new VirtualThreadEventExecutorGroup();

  @AfterEach
  void endExecutors() throws IOException {
    net.close();
    pool.close();
    virtual.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eventsKeepTheirOrderThroughAndBehindAnOffloadedHandler(boolean onVirtual) throws Exception {
    var offloaded = new Recorder();
    var behind = new Recorder();
    EventExecutorGroup group = onVirtual ? virtual : pool;
    Net.Wire first = net.wire(net.loop(), channel -> channel.pipeline().addLast(group, offloaded));
    Net.Wire second =
        net.wire(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(group, Handlers.onRead(ChannelHandlerContext::fireChannelRead))
                    .addLast(behind));
    for (Net.Wire wire : List.of(first, second)) {
      wire.peer().send(2 * MB);
      wire.peer().close();
    }
    for (Recorder recorder : List.of(offloaded, behind)) {
      Await.until("it finishes", recorder::isFinished);
      assertThat(recorder.received()).isEqualTo(2 * MB);
      assertThat(recorder.history())
          .matches("added registered active( read| complete)++ inactive unregistered removed")
          .endsWith("complete inactive unregistered removed");
    }
  }

  @Test
  void aSlowHandlerPausesReadsAndItsRepliesOutliveThePeersHalfClose() throws Exception {
    var gate = new CountDownLatch(1);
    var read = new AtomicLong();
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel ->
                paced(channel)
                    .pipeline()
                    .addLast(
                        Handlers.onRead((ctx, data) -> {
                          read.addAndGet(data.readableBytes());
                          ctx.fireChannelRead(data);
                        }))
                    .addLast(
                        virtual,
                        Handlers.onRead((ctx, data) -> {
                          gate.await();
                          ctx.writeAndFlush(data).sync();
                        })));
    Thread.ofVirtual()
        .start(() ->
            assertThat(
                    catchThrowable(() -> {
                      wire.peer().send(8 * MB);
                      wire.peer().socket.shutdownOutput();
                    }))
                .isNull());
    Await.until("reads are paused", () -> Flow.of(wire.channel()).isPaused());
    Net.turns(wire.channel().eventLoop());
    assertThat(read.get()).isLessThan(400 * KB);
    gate.countDown();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(8 * MB);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void repliesFromAnOffloadedHandlerPauseReadsToo(boolean throughChannel) throws Exception {
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel -> {
              paced(channel)
                  .pipeline()
                  .addLast(
                      pool,
                      Handlers.onRead(
                          (ctx, data) -> (throughChannel ? channel : ctx).writeAndFlush(data)));
            });
    wire.peer().sendInBackground(16 * MB);
    Await.until("replies pile up", () -> wire.channel().bytesBeforeWritable() > 400 * KB);
    wire.channel().eventLoop().schedule(() -> {}, 100, MILLISECONDS).sync();
    assertThat(wire.peer().sent()).isLessThan(3 * MB);
    assertThat(wire.peer().receive(16 * MB)).isEqualTo(16 * MB);
  }

  @Test
  void aThousandConnectionsBlockAtOnceOnOneLoop() throws Exception {
    var together = new CountDownLatch(1000);
    SocketAddress server =
        net.serve(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        virtual,
                        Handlers.onRead((ctx, data) -> {
                          together.countDown();
                          together.await();
                          ctx.executor().schedule(() -> ctx.writeAndFlush(data), 1, MILLISECONDS);
                        })));
    List<Peer> peers = new ArrayList<>();
    for (int i = 0; i < 1000; i++) peers.add(net.dial(server));
    for (Peer peer : peers) peer.send(1);
    for (Peer peer : peers) assertThat(peer.receive(1)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pool", "virtual", "loop"})
  void theLastEventsArriveWhicheverStopsFirst(String first) throws Exception {
    var recorder = new Recorder();
    EventLoopGroup loop = net.loop();
    EventExecutorGroup group = first.equals("virtual") ? virtual : pool;
    Net.Wire wire =
        net.wire(
            loop,
            channel ->
                channel.pipeline().addLast(virtual, Handlers.echo()).addLast(group, recorder));
    Await.until("it is active", () -> recorder.events.contains("active"));
    (first.equals("loop") ? loop : group).close();
    if (first.equals("virtual")) wire.peer().send(1); // No handler can take this, so it closes.
    else wire.channel().close();
    Await.until("it finishes", recorder::isFinished);
    assertThat(recorder.history().replace("(wrong thread)", ""))
        .endsWith("inactive unregistered removed");
  }

  @Test
  void outboundCallsAndFailuresRunOnTheHandlersExecutor() throws Exception {
    BlockingQueue<String> seen = new LinkedBlockingQueue<>();
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        pool,
                        new ChannelDuplexHandler() {
                          @Override
                          public void write(
                              ChannelHandlerContext ctx, Object position, ChannelPromise promise) {
                            assertThat(
                                    ctx.executor().inEventLoop()
                                        && !ctx.channel().eventLoop().inEventLoop())
                                .isTrue();
                            ctx.write(TestStream.buffer((Integer) position, 1), promise);
                          }

                          @Override
                          public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
                            throw new IllegalStateException("planted");
                          }

                          @Override
                          public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                            seen.add(cause.getMessage() + " " + ctx.executor().inEventLoop());
                          }
                        }));
    wire.channel().pipeline().fireUserEventTriggered("event");
    assertThat(seen.take()).isEqualTo("planted true");
    assertThat(wire.channel().write("text").await().cause()).isInstanceOf(ClassCastException.class);
    for (int i = 0; i < 1000; i++) wire.channel().write(i);
    wire.channel().close();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(1000);
  }

  @Test
  void aVirtualGroupCancelsTimersAndInterruptsAtItsTimeout() throws Exception {
    Future<?> timer = virtual.schedule(() -> {}, 1, DAYS);
    Future<?> stuck = virtual.submit(() -> new CountDownLatch(1).await(1, DAYS));
    virtual.shutdownGracefully(0, 20, MILLISECONDS).sync();
    assertThat(timer.isCancelled()).isTrue();
    assertThat(stuck.cause()).isInstanceOf(InterruptedException.class);
    assertThatThrownBy(() -> virtual.execute(() -> {}))
        .isInstanceOf(RejectedExecutionException.class);
  }

  /** Asks for pauses long before memory is short. */
  private static Channel paced(Channel channel) {
    channel.setOption(ChannelOption.HANDLER_BACKLOG_BYTES, 256 * KB);
    channel.setOption(ChannelOption.READ_PAUSE_BYTES, MB);
    channel.setOption(ChannelOption.READ_AHEAD_BYTES, 0);
    return channel;
  }

  private static ChannelHandler writerBehind(CountDownLatch gate) {
    return new ChannelOutboundHandlerAdapter() {
      @Override
      public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
          throws Exception {
        gate.await();
        ctx.write(message, promise);
      }
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"output", "group", "input"})
  void everyEndingWaitsForAnOffloadedEncoder(String ending) throws Exception {
    var gate = new CountDownLatch(1);
    EventLoopGroup loop = net.loop();
    Net.Wire wire =
        net.wire(loop, channel -> channel.pipeline().addLast(virtual, writerBehind(gate)));
    loop.submit(() -> wire.channel().writeAndFlush(TestStream.buffer(0, 10))).sync();
    switch (ending) {
      case "output" -> ((DuplexChannel) wire.channel()).shutdownOutput();
      case "group" -> loop.shutdownGracefully(0, 1, DAYS);
      default -> wire.peer().socket.shutdownOutput();
    }
    wire.channel().closeFuture().await(50); // Long enough to overtake the write, if it can.
    gate.countDown();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(10);
  }

  @Test
  void writesThatWaitForAnOffloadedEncoderPauseReads() throws Exception {
    var gate = new CountDownLatch(1);
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel ->
                paced(channel)
                    .pipeline()
                    .addLast(virtual, writerBehind(gate))
                    .addLast(Handlers.echo()));
    wire.peer().sendInBackground(8 * MB);
    try {
      Await.until("reads are paused", () -> Flow.of(wire.channel()).isPaused());
      assertThat(wire.peer().sent()).isLessThan(3 * MB);
    } finally {
      gate.countDown();
    }
    assertThat(wire.peer().receive(8 * MB)).isEqualTo(8 * MB);
  }

  @Test
  void theBacklogOfASecondOffloadedHandlerIsBoundedToo() throws Exception {
    var gate = new CountDownLatch(1);
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel ->
                paced(channel)
                    .pipeline()
                    .addLast(pool, Handlers.onRead(ChannelHandlerContext::fireChannelRead))
                    .addLast(
                        virtual,
                        Handlers.onRead((ctx, data) -> {
                          gate.await();
                          ctx.writeAndFlush(data);
                        })));
    wire.peer().sendInBackground(8 * MB);
    wire.channel().eventLoop().schedule(() -> {}, 200, MILLISECONDS).sync();
    long sent = wire.peer().sent();
    gate.countDown();
    assertThat(wire.peer().receive(8 * MB)).isEqualTo(8 * MB);
    assertThat(sent).isLessThan(2 * MB);
  }

  @Test
  void aReplyStillOnItsWayOutlivesThePeersHalfClose() throws Exception {
    var arrived = new Semaphore(0);
    var gate = new CountDownLatch(1);
    var peer = new CompletableFuture<Peer>();
    var handledBytes = new AtomicLong();
    EventLoopGroup loop = net.loop();
    Net.Wire wire =
        net.wire(
            loop,
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        Handlers.onRead((ctx, data) -> {
                          ctx.fireChannelRead(data);
                          arrived.release();
                        }))
                    .addLast(
                        virtual,
                        Handlers.onRead((ctx, data) -> {
                          gate.await();
                          if (handledBytes.incrementAndGet() == 2)
                            loop.submit(() -> {
                              peer.get().socket.shutdownOutput();
                              return null;
                            });
                          // Enough tasks that the loop looks at its sockets before it reaches the
                          // reply.
                          for (int i = 0; i < 200_000; i++) loop.execute(() -> {});
                          ctx.writeAndFlush(data);
                        })));
    peer.complete(wire.peer());
    wire.peer().send(1);
    arrived.acquire();
    wire.peer().send(1);
    arrived.acquire();
    EventExecutor handlers = wire.channel().pipeline().lastContext().executor();
    loop.submit(() -> {
      gate.countDown();
      var handled = new CountDownLatch(1);
      handlers.execute(handled::countDown);
      handled.await();
      return null;
    });
    assertThat(wire.peer().receiveToEnd()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void removingOrReplacingAnOffloadedHandlerKeepsTheStreamInOrder(boolean replace)
      throws Exception {
    var gate = new CountDownLatch(1);
    var recorder = new Recorder();
    ChannelHandler slow =
        Handlers.onRead((ctx, data) -> {
          gate.await();
          ctx.fireChannelRead(data);
        });
    Net.Wire wire =
        net.wire(
            net.loop(), channel -> channel.pipeline().addLast(virtual, slow).addLast(recorder));
    wire.peer().send(KB);
    Net.turns(wire.channel().eventLoop());
    if (replace)
      wire.channel()
          .pipeline()
          .replace(slow, null, Handlers.onRead(ChannelHandlerContext::fireChannelRead));
    else wire.channel().pipeline().remove(slow);
    wire.peer().send(KB + 1);
    Net.turns(wire.channel().eventLoop());
    gate.countDown();
    wire.peer().send(MB);
    wire.peer().close();
    Await.until("it finishes", recorder::isFinished);
    assertThat(recorder.received()).isEqualTo(MB + 2 * KB + 1);
  }

  @Test
  void waitingForAWriteThatNeedsTheSameExecutorThrows() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(virtual, writerBehind(new CountDownLatch(0)))
                    .addLast(
                        virtual,
                        Handlers.onRead((ctx, data) ->
                            ctx.writeAndFlush(data).await(Await.PATIENCE.toMillis())))
                    .addLast(recorder));
    wire.peer().roundTrip(1);
    Await.until("it is reported", () -> !recorder.failures.isEmpty());
    assertThat(recorder.failures).singleElement().isInstanceOf(BlockingOperationException.class);
  }

  @Test
  void anInterruptLeftByOneTaskDoesNotReachTheNext() throws Exception {
    EventExecutor executor = virtual.next();
    var queued = new Semaphore(0);
    executor.execute(() -> {
      queued.acquireUninterruptibly();
      Thread.currentThread().interrupt();
    });
    Future<Boolean> interrupted = executor.submit(Thread::interrupted);
    queued.release();
    assertThat(interrupted.get()).isFalse();
  }
}
