package io.eddy.guarantees;

import static io.eddy.guarantees.Budgets.BUDGET;
import static io.eddy.guarantees.Budgets.MESSAGE;
import static io.eddy.guarantees.Budgets.awaitStall;
import static io.eddy.guarantees.Budgets.block;
import static io.eddy.guarantees.Budgets.budgetOf;
import static io.eddy.guarantees.Budgets.budgeted;
import static io.eddy.guarantees.Budgets.used;
import static io.eddy.guarantees.Budgets.writeOnLoop;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.group.DefaultChannelGroup;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.loop.Budget;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Peer;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory is counted truly, and a write takes a heap buffer's bytes. */
class AccountingTest extends OnEveryDriver {
  @Test
  void oneBufferBroadcastToThousandsOfChannelsCountsOnce() throws Exception {
    EventLoopGroup group = budgeted(net);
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
    assertThat(budgetOf(channels.peek()).used()).isLessThan(2 * MB);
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

  @Test
  void aFewBytesInALargeBufferAreChargedForAllOfItUntilTheyAreCopied() throws Exception {
    Channel channel = net.wire(budgeted(net), _ -> {}).channel();
    var gate = new CountDownLatch(1);
    channel.eventLoop().submit(() -> gate.await(1, MINUTES));
    for (int i = 0; i < 32; i++) channel.write(channel.alloc().buffer(64 * KB).writeByte(1));
    assertThat(budgetOf(channel).used()).isGreaterThan(2 * MB);
    gate.countDown();
    Await.until("they are copied", () -> budgetOf(channel).used() < MB);
  }

  @Test
  void aBufferSharedByTwoGroupsIsRefundedToTheBudgetThatWasCharged() throws Exception {
    List<Net.Wire> wires =
        List.of(net.wire(budgeted(net), _ -> {}), net.wire(budgeted(net), _ -> {}));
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
    EventLoopGroup from = budgeted(net);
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
    Budget left = budgetOf(channel);
    Charge charge =
        channel
            .eventLoop()
            .submit(() -> {
              channel.write(TestStream.buffer(0, 100));
              channel.write(TestStream.buffer(100, MESSAGE));
              return Flow.of(channel).queueBehind("held");
            })
            .get();
    channel.deregister().sync();
    budgeted(net).register(channel).sync();
    channel.eventLoop().submit(charge::release).sync();
    channel.close().sync();
    from.close();
    assertThat(List.of(left.used(), usedAfterItsGroupEnds(channel))).containsExactly(0L, 0L);
  }

  @Test
  void aHeldWriteThatOutlastsItsLoopIsRefundedInFull() throws Exception {
    Channel channel =
        net.wire(budgeted(net), each -> each.pipeline().addLast(new Recorder())).channel();
    Charge charge = channel.eventLoop().submit(() -> Flow.of(channel).queueBehind("held")).get();
    assertThat(usedAfterItsGroupEnds(channel)).isPositive();
    charge.release();
    assertThat(budgetOf(channel).used()).isZero();
  }

  static final class PrintBudget {
    public static void main(String[] arguments) {
      System.out.println(Budget.PROCESS.limit());
    }
  }

  /** Loops report in lumps, so a budget is exact only once they have ended. */
  private static long usedAfterItsGroupEnds(Channel channel) {
    channel.eventLoop().parent().close();
    return budgetOf(channel).used();
  }

  private List<Net.Wire> wires(
      EventLoopGroup group, int count, ChannelInitializer.Setup<Channel> setup) throws IOException {
    List<Net.Wire> wires = new ArrayList<>();
    for (int i = 0; i < count; i++) wires.add(net.wire(group, setup));
    return wires;
  }

  @ParameterizedTest
  @ValueSource(strings = {"group", "heap", "array", "direct", "offloaded"})
  void memoryThatIsWrappedOrQueuedManyTimesCountsOnce(String style) throws Exception {
    EventLoopGroup group = budgeted(net);
    EventLoopGroup executor = net.loop();
    List<Net.Wire> wires =
        wires(
            group,
            32,
            channel -> {
              if (style.equals("offloaded")) channel.pipeline().addLast(executor, new PassOn());
            });
    var gate = new CountDownLatch(1);
    executor.submit(() -> gate.await(1, MINUTES));
    byte[] array = TestStream.bytes(0, MB);
    ByteBuffer direct = ByteBuffer.allocateDirect(MB).put(array).flip();
    ByteBuf heap = Unpooled.copiedBuffer(array);
    var members = new DefaultChannelGroup(group.next());
    for (Net.Wire wire : wires) members.add(wire.channel());
    if (style.equals("group")) members.writeAndFlush(heap);
    else
      for (Channel channel : members)
        channel.writeAndFlush(
            switch (style) {
              case "array" -> Unpooled.wrappedBuffer(array);
              case "direct" -> Unpooled.wrappedBuffer(direct);
              default -> heap.retainedDuplicate();
            });
    assertThat(used(wires.getFirst().channel())).isLessThan(2 * MB);
    gate.countDown();
    for (Net.Wire wire : wires) assertThat(wire.peer().receive(MB)).isEqualTo(MB);
  }

  private static final class PassOn extends ChannelOutboundHandlerAdapter {
    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
      ctx.write(message, promise);
    }
  }

  @Test
  void aMappedFileCountsNothing(@TempDir Path folder) throws Exception {
    Path path = Files.write(folder.resolve("file"), TestStream.bytes(0, 3 * BUDGET));
    List<Net.Wire> wires = wires(budgeted(net), 2, Budgets::stallSoon);
    try (var file = FileChannel.open(path)) {
      for (Net.Wire wire : wires) {
        ByteBuf whole =
            Unpooled.wrappedBuffer(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()));
        wire.channel().writeAndFlush(whole.readRetainedSlice(MESSAGE));
        wire.channel().writeAndFlush(whole);
        awaitStall(wire.channel());
      }
    }
    assertThat(used(wires.getFirst().channel())).isLessThan(KB);
    for (Net.Wire wire : wires) assertThat(wire.peer().receive(3 * BUDGET)).isEqualTo(3 * BUDGET);
  }

  @Test
  void slicesOfLargeBuffersThatTheProgramKeepsCountAsSlices() throws Exception {
    List<Net.Wire> wires = wires(budgeted(net), 3, Budgets::stallSoon);
    for (Net.Wire wire : wires) {
      ByteBuf kept = TestStream.buffer(0, 2 * BUDGET);
      wire.channel().writeAndFlush(kept.retainedSlice(0, MB));
      awaitStall(wire.channel());
      kept.release();
    }
    assertThat(used(wires.getFirst().channel())).isLessThan(4 * MB);
    for (Net.Wire wire : wires) assertThat(wire.peer().receive(MB)).isEqualTo(MB);
  }

  @Test
  void aWriterThatObeysWritabilityHoldsLittleEvenInNearlyEmptyBuffers() throws Exception {
    Net.Wire wire = net.wire(budgeted(net), Budgets::neverStall);
    Channel channel = wire.channel();
    Callable<Integer> fill =
        () -> {
          int length = 0;
          for (; channel.isWritable(); length += 1100)
            channel.write(
                channel.alloc().directBuffer(256 * KB).writeBytes(TestStream.bytes(length, 1100)));
          return length;
        };
    int length = channel.eventLoop().submit(fill).get();
    assertThat(used(channel)).isBetween(32L * KB, (long) MB);
    channel.flush();
    assertThat(wire.peer().receive(length)).isEqualTo(length);
  }

  @Test
  void smallSlicesThatTogetherFillTheirBuffersAreNotCopied() throws Exception {
    Net.Wire wire = net.wire(budgeted(net), Budgets::neverStall);
    List<ByteBuf> buffers = new ArrayList<>();
    for (int at = 0; at < MB; at += 64 * KB) {
      ByteBuf whole = TestStream.buffer(at, 64 * KB);
      buffers.add(whole);
      while (whole.isReadable()) wire.channel().write(whole.readRetainedSlice(2 * KB));
      whole.release();
    }
    wire.channel().eventLoop().submit(() -> {}).sync();
    assertThat(buffers).allMatch(whole -> whole.refCnt() == 32);
    wire.channel().flush();
    assertThat(wire.peer().receive(MB)).isEqualTo(MB);
  }

  @Test
  void aSmallWindowOnALargeArrayCountsAllOfItUntilItIsCopied() throws Exception {
    Net.Wire wire = net.wire(budgeted(net), Budgets::neverStall);
    CountDownLatch gate = block(wire.channel());
    Thread producer =
        Thread.ofPlatform()
            .start(() -> {
              for (int i = 0; i < 50; i++)
                wire.channel().writeAndFlush(Unpooled.wrappedBuffer(TestStream.bytes(i, MB), 0, 1));
            });
    Await.until("the producer waits", () -> producer.getState() == Thread.State.TIMED_WAITING);
    assertThat(budgetOf(wire.channel()).used()).isBetween(6L * MB, BUDGET + 100L * KB);
    gate.countDown();
    assertThat(wire.peer().receive(50)).isEqualTo(50);
  }

  @Test
  void eachBudgetCountsASharedBlockForAsLongAsItsOwnChannelsHoldIt() throws Exception {
    Net.Wire first = net.wire(budgeted(net), _ -> {});
    Net.Wire second = net.wire(budgeted(net), _ -> {});
    ByteBuf shared = TestStream.buffer(0, 2 * MB);
    first.channel().writeAndFlush(shared.retainedDuplicate());
    second.channel().writeAndFlush(shared);
    first.peer().receive(2 * MB);
    Await.until("the first is refunded", () -> used(first.channel()) == 0);
    assertThat(used(second.channel())).isGreaterThanOrEqualTo(2 * MB);
    assertThat(second.peer().receive(2 * MB)).isEqualTo(2 * MB);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 8 << 10, 600 << 10})
  void anArrayMayBeRefilledAsSoonAsAWriteOnTheLoopReturns(int size) throws Exception {
    Net.Wire wire = net.wire(net.loop(), _ -> {});
    byte[] array = new byte[size];
    wire.channel()
        .eventLoop()
        .execute(() -> {
          for (int i = 0; i < 20; i++) {
            System.arraycopy(TestStream.bytes((long) i * size, size), 0, array, 0, size);
            ByteBuf whole = Unpooled.wrappedBuffer(array);
            wire.channel()
                .write(
                    i % 2 == 0
                        ? whole
                        : Unpooled.wrappedBuffer(whole.readRetainedSlice(size / 2), whole));
          }
          wire.channel().flush();
        });
    assertThat(wire.peer().receive(20L * size)).isEqualTo(20L * size);
  }

  @Test
  void aDatagramsArrayMayBeRefilledToo() throws Exception {
    var recorder = new Recorder();
    Channel channel =
        new Bootstrap()
            .group(net.loop())
            .channel(NioDatagramChannel.class)
            .handler(
                new ChannelInboundHandlerAdapter() {
                  @Override
                  public void channelRead(ChannelHandlerContext ctx, Object packet) {
                    recorder.channelRead(ctx, ((DatagramPacket) packet).content());
                  }
                })
            .bind(net.anyPort())
            .sync()
            .channel();
    channel.connect(channel.localAddress()).sync();
    byte[] array = new byte[100];
    channel
        .eventLoop()
        .execute(() -> {
          for (int at = 0; at < 500; at += 100) {
            System.arraycopy(TestStream.bytes(at, 100), 0, array, 0, 100);
            channel.write(Unpooled.wrappedBuffer(array));
          }
          channel.flush();
        });
    Await.until("all arrive", () -> recorder.received() == 500);
  }

  @ParameterizedTest
  @ValueSource(ints = {16 << 10, 6 << 20})
  void slicesOfADirectByteBufferLargerThanTheBudgetAreSent(int slice) throws Exception {
    int total = 18 * MB;
    Net.Wire wire = net.wire(budgeted(net), Budgets::stallSoon);
    ByteBuf whole =
        Unpooled.wrappedBuffer(
            ByteBuffer.allocateDirect(total).put(TestStream.bytes(0, total)).flip());
    int queued = Math.min(total, 128 * slice);
    wire.channel()
        .eventLoop()
        .submit(() -> {
          while (whole.readerIndex() < queued)
            wire.channel().writeAndFlush(whole.readRetainedSlice(slice));
        })
        .sync();
    assertThat(wire.peer().receive(queued / 2)).isEqualTo(queued / 2);
    awaitStall(wire.channel());
    assertThat(wire.peer().receive(queued / 2)).isEqualTo(queued / 2);
  }

  @Test
  void aLargeMessageThatIsNearlySentLeavesLittleAllowance() throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire first = net.wire(group, Budgets::neverStall);
    first.channel().writeAndFlush(Unpooled.wrappedBuffer(TestStream.bytes(0, 40 * MB)));
    first.peer().receive(39 * MB);
    Channel second = net.wire(group, Budgets::neverStall).channel();
    assertThat(writeOnLoop(second, 2L * BUDGET).getLast().await().cause())
        .isInstanceOf(ChannelEvictedException.class);
    assertThat(first.peer().receive(MB)).isEqualTo(MB);
  }

  @Test
  void aQueueThatRepeatsTwoArraysIsNotTakenForTheLargest() throws Exception {
    EventLoopGroup group = budgeted(net);
    Channel repeater = net.wire(group, Budgets::neverStall).channel();
    List<byte[]> arrays = List.of(new byte[512 * KB], new byte[512 * KB]);
    for (int i = 0; i < 100; i++) repeater.writeAndFlush(Unpooled.wrappedBuffer(arrays.get(i % 2)));
    Net.turns(repeater.eventLoop());
    Channel flooder = net.wire(group, Budgets::neverStall).channel();
    writeOnLoop(flooder, 2L * BUDGET);
    flooder.closeFuture().sync();
    assertThat(repeater.isOpen()).isTrue();
  }
}
