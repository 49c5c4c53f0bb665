package io.eddy.guarantees;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.internal.hooks.Flow;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.loop.WriteBudget;
import io.eddy.internal.memory.BlockPool;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Peer;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.EventExecutorGroup;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory is bounded: producers wait, and at the budget channels are evicted, but only then. */
class BudgetTest extends OnEveryDriver {
  private static final int BUDGET = 8 * MB;
  private static final int MESSAGE = 32 * KB;

  private MultiThreadIoEventLoopGroup budgeted() {
    return net.group(builder -> builder.loops(2).writeBudget(BUDGET));
  }

  private static void neverGiveUp(Channel channel) {
    channel.setOption(ChannelOption.STALL_MILLIS, 600_000);
    channel.setOption(ChannelOption.WRITER_WAIT_MILLIS, 600_000);
  }

  private static WriteBudget budgetOf(Channel channel) {
    return ((Reactor) channel.eventLoop()).account().budget();
  }

  private static List<ChannelFuture> write(Channel channel, long from, long total) {
    List<ChannelFuture> writes = new ArrayList<>();
    for (long at = from; at < from + total; at += MESSAGE)
      writes.add(channel.writeAndFlush(TestStream.buffer(at, MESSAGE)));
    return writes;
  }

  private static List<ChannelFuture> writeOnLoop(Channel channel, long total) throws Exception {
    return channel.eventLoop().submit(() -> write(channel, 0, total)).get();
  }

  private static void awaitStall(Channel channel) {
    channel
        .eventLoop()
        .schedule(() -> {}, 10L * channel.getOption(ChannelOption.STALL_MILLIS), MILLISECONDS)
        .syncUninterruptibly();
  }

  @Test
  void anEndlessWriterIsEvictedAtOnceAndWhatWasReportedSentStillArrives() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire = net.wire(budgeted(), channel -> channel.pipeline().addLast(recorder));
    long before = BlockPool.takenBytes();
    List<ChannelFuture> writes =
        wire.channel()
            .eventLoop()
            .submit(() -> {
              List<ChannelFuture> all = write(wire.channel(), 0, 8L * BUDGET);
              assertThat(BlockPool.takenBytes() - before)
                  .as("freed inside the callback")
                  .isLessThan(MB);
              return all;
            })
            .get();
    Await.until("it is closed", recorder::isFinished);
    long succeeded = writes.stream().takeWhile(ChannelFuture::isSuccess).count();
    assertThat(writes.stream().skip(succeeded))
        .isNotEmpty()
        .allMatch(write -> write.cause() instanceof ChannelEvictedException);
    assertThat(recorder.failures.element())
        .hasMessageContainingAll(
            wire.channel().id().asShortText(), "budget of " + BUDGET, "isWritable()");
    wire.peer().send(MB); // input must not turn the close into a reset
    assertThat(wire.peer().receiveToEnd())
        .isBetween(succeeded * MESSAGE, (succeeded + 1) * MESSAGE);
  }

  @Test
  void aStalledChannelOnAnotherLoopGoesBeforeALargerOneThatProgresses() throws Exception {
    EventLoopGroup group = budgeted();
    Channel stalled =
        net.wire(group, channel -> channel.setOption(ChannelOption.STALL_MILLIS, 20)).channel();
    Net.Wire larger =
        net.wire(group, channel -> channel.setOption(ChannelOption.STALL_MILLIS, 60_000));
    writeOnLoop(stalled, 3 * MB);
    awaitStall(stalled);
    writeOnLoop(larger.channel(), 7 * MB);
    stalled.closeFuture().sync();
    assertThat(larger.peer().receive(7 * MB)).isEqualTo(7 * MB);
  }

  @Test
  void unflushedWritesAndTheOverheadOfTinyOnesCount() throws Exception {
    Channel channel = net.wire(budgeted(), _ -> {}).channel();
    channel
        .eventLoop()
        .execute(() -> {
          for (int i = 0; i < 200_000; i++) channel.write(Unpooled.EMPTY_BUFFER);
        });
    channel.closeFuture().sync();
    assertThat(channel.write(Unpooled.EMPTY_BUFFER).await().cause())
        .isInstanceOf(ChannelEvictedException.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aThreadThatOutrunsAHealthyPeerIsSlowedAndNeverCutOff(boolean virtual) throws Exception {
    Net.Wire wire =
        net.wire(budgeted(), channel -> channel.setOption(ChannelOption.STALL_MILLIS, 10_000));
    Thread.Builder threads = virtual ? Thread.ofVirtual() : Thread.ofPlatform();
    Thread producer = threads.start(() -> write(wire.channel(), 0, 6L * BUDGET));
    Await.until("the producer waits", () -> producer.getState() == Thread.State.TIMED_WAITING);
    for (int i = 0; i < 6 * BUDGET / MB; i++) {
      assertThat(budgetOf(wire.channel()).used()).isLessThan(BUDGET);
      assertThat(wire.peer().receive(MB)).isEqualTo(MB);
    }
    producer.join();
  }

  @Test
  void anInterruptEndsTheWaitAndStaysSet() throws Exception {
    Channel channel = net.wire(budgeted(), BudgetTest::neverGiveUp).channel();
    writeOnLoop(channel, 6 * MB);
    var stillInterrupted = new CompletableFuture<Boolean>();
    Thread producer =
        Thread.ofPlatform()
            .start(() -> {
              channel.write(Unpooled.EMPTY_BUFFER);
              stillInterrupted.complete(Thread.interrupted());
            });
    Await.until("the producer waits", () -> producer.getState() == Thread.State.TIMED_WAITING);
    producer.interrupt();
    assertThat(stillInterrupted.get()).isTrue();
  }

  @Test
  void aThreadDoesNotWaitForAStalledPeer() throws Exception {
    Channel channel =
        net.wire(
                budgeted(),
                fresh ->
                    fresh
                        .config()
                        .setOptions(
                            Map.of(
                                ChannelOption.STALL_MILLIS,
                                20,
                                ChannelOption.WRITER_WAIT_MILLIS,
                                600_000)))
            .channel();
    assertThat(write(channel, 0, 4L * BUDGET).getLast().await().cause())
        .isInstanceOf(ChannelEvictedException.class);
  }

  @Test
  void writesOnTheirWayToABusyLoopCountAndALoopNeverWaits() throws Exception {
    EventLoopGroup group = budgeted();
    Channel channel =
        net.wire(group, fresh -> fresh.setOption(ChannelOption.WRITER_WAIT_MILLIS, 600_000))
            .channel();
    var gate = new CountDownLatch(1);
    channel.eventLoop().submit(() -> gate.await(1, MINUTES));
    ChannelFuture last = group.next().submit(() -> write(channel, 0, 4L * BUDGET)).get().getLast();
    assertThat(last.cause()).isInstanceOf(ChannelEvictedException.class);
    assertThat(budgetOf(channel).used()).isBetween(BUDGET - (long) MB, BUDGET + (long) MB);
    gate.countDown();
    channel.closeFuture().sync();
    group.close();
    assertThat(budgetOf(channel).used()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneMessageLargerThanTheBudgetGetsThroughAndHarmsNobody(boolean fromTheLoop)
      throws Exception {
    EventLoopGroup group = budgeted();
    Net.Wire wire =
        net.wire(group, channel -> channel.setOption(ChannelOption.STALL_MILLIS, 10_000));
    Net.Wire bystander = net.wire(group, _ -> {});
    Executor writer = fromTheLoop ? wire.channel().eventLoop() : Runnable::run;
    writer.execute(() -> wire.channel().writeAndFlush(TestStream.buffer(0, 5 * BUDGET)));
    Net.turns(wire.channel().eventLoop());
    writeOnLoop(bystander.channel(), MB);
    assertThat(wire.peer().receive(5 * BUDGET)).isEqualTo(5 * BUDGET);
    assertThat(bystander.peer().receive(MB)).isEqualTo(MB);
  }

  @Test
  void largeMessagesAreNotExcusedWithoutBound() throws Exception {
    EventLoopGroup group = budgeted();
    for (int i = 0; i < 30; i++) {
      Channel channel =
          net.wire(group, fresh -> fresh.setOption(ChannelOption.STALL_MILLIS, 600_000)).channel();
      channel.eventLoop().submit(() -> channel.writeAndFlush(TestStream.buffer(0, 2 * MB))).sync();
      group.forEach(loop -> loop.submit(() -> {}).syncUninterruptibly());
      assertThat(budgetOf(channel).used()).isLessThan(2L * BUDGET);
    }
  }

  @Test
  void aSlowReaderWhoseQueueFitsIsNeverCutOff() throws Exception {
    Net.Wire wire =
        net.wire(
            budgeted(),
            channel ->
                channel
                    .config()
                    .setOptions(
                        Map.of(
                            ChannelOption.STALL_MILLIS, 5, ChannelOption.PAUSE_TIMEOUT_MILLIS, 5)));
    writeOnLoop(wire.channel(), 7 * MB);
    for (int i = 0; i < 7; i++) {
      awaitStall(wire.channel());
      assertThat(wire.peer().receive(MB)).isEqualTo(MB);
    }
  }

  @Test
  void oneBufferBroadcastToThousandsOfChannelsCountsOnce() throws Exception {
    EventLoopGroup group = budgeted();
    Queue<Channel> channels = new ConcurrentLinkedQueue<>();
    SocketAddress server = net.serve(group, channels::add);
    int count = 2000;
    List<Peer> peers = new ArrayList<>();
    for (int i = 0; i < count; i++) peers.add(net.dial(server));
    Await.until("all are connected", () -> channels.size() == count);
    ByteBuf message = TestStream.buffer(0, 64 * KB);
    for (Channel channel : channels) channel.write(message.retainedDuplicate());
    message.release();
    group.forEach(loop -> loop.submit(() -> {}).syncUninterruptibly());
    assertThat(budgetOf(channels.peek()).used()).isLessThan(MB);
    channels.forEach(Channel::flush);
    for (Peer peer : peers) assertThat(peer.receive(64 * KB)).isEqualTo(64 * KB);
  }

  @Test
  void theDefaultBudgetIsHalfTheSmallerLimit() throws Exception {
    assertThat(
            ChildJvm.run(PrintBudget.class, List.of("-Xmx256m", "-XX:MaxDirectMemorySize=64m"))
                .output()
                .strip())
        .isEqualTo("" + 32 * MB);
  }

  static final class PrintBudget {
    public static void main(String[] arguments) {
      System.out.println(WriteBudget.PROCESS.limit());
    }
  }

  @Test
  void evictingSeveralChannelsInOneCallbackDoesNotRaiseTheBudget() throws Exception {
    EventLoop loop = budgeted().next();
    List<Channel> channels = new ArrayList<>();
    for (int i = 0; i < 16; i++) channels.add(net.wire(loop, _ -> {}).channel());
    long peak =
        loop.submit(
                () -> {
                  long most = 0;
                  for (int i = 0; i < 16 * 1024; i++) {
                    write(channels.get(i % 16), 0, MESSAGE);
                    most = Math.max(most, budgetOf(channels.getFirst()).used());
                  }
                  return most;
                })
            .get();
    assertThat(peak).isLessThan(BUDGET + 2L * MB);
  }

  @Test
  void aThreadThatFlushesOnlyAtTheEndDoesNotWaitInVain() throws Exception {
    Net.Wire wire = net.wire(budgeted(), BudgetTest::neverGiveUp);
    Thread.ofVirtual()
        .start(() -> {
          for (int at = 0; at < 2 * BUDGET; at += MESSAGE)
            wire.channel().write(TestStream.buffer(at, MESSAGE));
          wire.channel().close();
        });
    assertThat(wire.peer().receiveToEnd()).isEqualTo(2 * BUDGET);
  }

  @Test
  void aFewBytesInALargeBufferAreChargedForAllOfItUntilTheyAreCopied() throws Exception {
    Channel channel = net.wire(budgeted(), _ -> {}).channel();
    var gate = new CountDownLatch(1);
    channel.eventLoop().submit(() -> gate.await(1, MINUTES));
    for (int i = 0; i < 32; i++) channel.write(channel.alloc().buffer(64 * KB).writeByte(1));
    assertThat(budgetOf(channel).used()).isGreaterThan(2 * MB);
    gate.countDown();
    Await.until("they are copied", () -> budgetOf(channel).used() < MB);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void writesHeldByAHandlerOnAnotherExecutorCountAgainstTheBudget(boolean forInput)
      throws Exception {
    var holder =
        new ChannelOutboundHandlerAdapter() {
          final List<Runnable> refunds = new ArrayList<>();

          @Override
          public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            if (forInput) Flow.withhold(ctx.channel(), message, refunds::add);
            else refunds.add(Flow.hold(ctx, message));
            ReferenceCountUtil.release(message);
            promise.setSuccess();
          }

          @Override
          public void handlerRemoved(ChannelHandlerContext ctx) {
            refunds.forEach(Runnable::run);
          }
        };
    EventExecutorGroup executor = net.loop();
    Channel channel =
        net.wire(
                budgeted(),
                each -> {
                  each.setOption(ChannelOption.WRITER_WAIT_MILLIS, 0);
                  each.pipeline().addLast(executor, holder);
                })
            .channel();
    for (long at = 0; at < 4L * BUDGET && channel.isOpen(); at += MESSAGE)
      channel.writeAndFlush(TestStream.buffer(at, MESSAGE)).await();
    Await.until("it is evicted", () -> logs.has("was evicted"));
    Await.until("it is all refunded", () -> budgetOf(channel).used() < 256 * KB);
  }

  /** Loops report in lumps, so a budget is exact only once they have ended. */
  private static long usedAfterItsGroupEnds(Channel channel) {
    channel.eventLoop().parent().close();
    return budgetOf(channel).used();
  }

  @Test
  void aBufferSharedByTwoGroupsIsRefundedToTheBudgetThatWasCharged() throws Exception {
    List<Net.Wire> wires = List.of(net.wire(budgeted(), _ -> {}), net.wire(budgeted(), _ -> {}));
    ByteBuf shared = TestStream.buffer(0, MESSAGE);
    for (Net.Wire wire : wires) {
      Channel channel = wire.channel();
      channel.eventLoop().submit(() -> channel.write(shared.retainedDuplicate())).sync();
    }
    shared.release();
    List<Long> used = new ArrayList<>();
    for (Net.Wire wire : wires) {
      wire.channel().close().sync();
      assertThat(wire.peer().receiveToEnd()).isEqualTo(MESSAGE);
    }
    for (Net.Wire wire : wires) used.add(usedAfterItsGroupEnds(wire.channel()));
    assertThat(used).containsExactly(0L, 0L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChannelThatMovesWithQueuedWritesLeavesNoDebtOnEitherBudget(boolean udp) throws Exception {
    EventLoopGroup from = budgeted();
    Channel channel =
        udp
            ? new Bootstrap()
                .group(from)
                .channel(NioDatagramChannel.class)
                .handler(_ -> {})
                .bind(net.anyPort())
                .sync()
                .channel()
            : net.wire(from, _ -> {}).channel();
    if (udp) channel.connect(channel.localAddress()).sync();
    WriteBudget left = budgetOf(channel);
    Runnable refund =
        channel
            .eventLoop()
            .submit(() -> {
              channel.write(TestStream.buffer(0, 100));
              channel.write(TestStream.buffer(100, MESSAGE));
              return Flow.hold(channel.pipeline().addLast(new Recorder()).lastContext(), "held");
            })
            .get();
    channel.deregister().sync();
    budgeted().register(channel).sync();
    channel.eventLoop().submit(refund).sync();
    channel.pipeline().removeLast();
    channel.close().sync();
    from.close();
    assertThat(List.of(left.used(), usedAfterItsGroupEnds(channel))).containsExactly(0L, 0L);
  }

  @Test
  void aHeldWriteThatOutlastsItsLoopIsRefundedInFull() throws Exception {
    Channel channel =
        net.wire(budgeted(), each -> each.pipeline().addLast(new Recorder())).channel();
    Runnable refund =
        channel.eventLoop().submit(() -> Flow.hold(channel.pipeline().lastContext(), "held")).get();
    assertThat(usedAfterItsGroupEnds(channel)).isPositive();
    refund.run();
    assertThat(budgetOf(channel).used()).isZero();
  }
}
