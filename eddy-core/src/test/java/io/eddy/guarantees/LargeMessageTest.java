package io.eddy.guarantees;

import static io.eddy.guarantees.Budgets.BUDGET;
import static io.eddy.guarantees.Budgets.awaitPause;
import static io.eddy.guarantees.Budgets.block;
import static io.eddy.guarantees.Budgets.budgetOf;
import static io.eddy.guarantees.Budgets.budgeted;
import static io.eddy.guarantees.Budgets.used;
import static io.eddy.guarantees.Budgets.writeOnLoop;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.CompositeByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoopGroup;
import io.eddy.internal.loop.Budget;
import io.eddy.testkit.Await;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryChannel;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.Future;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The largest message counts for nothing, however it is held, and hides no other memory. */
class LargeMessageTest extends OnEveryChannel {
  private static final int LARGE = 2 * BUDGET;

  /** A socket copies the first in pieces, frees the second whole, and the third in pieces. */
  enum Form {
    HEAP,
    DIRECT,
    COMPOSITE;

    ByteBuf of(long position, int length) {
      return switch (this) {
        case HEAP -> Unpooled.wrappedBuffer(TestStream.bytes(position, length));
        case DIRECT -> TestStream.buffer(position, length);
        case COMPOSITE -> {
          CompositeByteBuf whole = Unpooled.compositeBuffer(length / MB);
          for (int at = 0; at < length; at += MB)
            whole.addComponent(true, TestStream.buffer(position + at, MB));
          yield whole;
        }
      };
    }
  }

  private EventLoopGroup group;

  @BeforeEach
  void makeGroup() {
    group = budgeted(net);
  }

  private Net.Wire wire() throws IOException {
    return net.wire(group, Budgets::neverStall);
  }

  /** Its peer takes nothing more. A local one would otherwise take one message of any size. */
  private Net.Wire fullWire() throws Exception {
    Net.Wire wire = wire();
    sendOnLoop(wire, TestStream.buffer(0, MB));
    return wire;
  }

  private static ChannelFuture sendOnLoop(Net.Wire wire, ByteBuf message) throws Exception {
    return wire.channel().eventLoop().submit(() -> wire.channel().writeAndFlush(message)).get();
  }

  private static void assertEvictedByAFlood(Channel channel) throws Exception {
    writeOnLoop(channel, BUDGET + 2L * MB);
    assertThat(channel.isWritable()).isFalse();
    ChannelFuture later = channel.writeAndFlush(Unpooled.EMPTY_BUFFER);
    Await.until("it is evicted", later::isDone);
    assertThat(later.cause()).isInstanceOf(ChannelEvictedException.class);
  }

  // Healthy programs

  @ParameterizedTest
  @CsvSource({"HEAP,16", "DIRECT,16", "COMPOSITE,16", "HEAP,5", "DIRECT,5"})
  void aThreadThatWritesOneAfterAnotherIsSlowed(Form form, int megabytes) throws Exception {
    Net.Wire wire = wire();
    int size = megabytes * MB;
    Thread writer =
        Thread.ofVirtual()
            .start(() -> {
              for (long i = 0; i < 4; i++) wire.channel().writeAndFlush(form.of(i * size, size));
            });
    Await.until(
        "it waits, or has written all",
        () -> writer.getState() == Thread.State.TIMED_WAITING || !writer.isAlive());
    assertThat(wire.peer().receive(4L * size)).isEqualTo(4L * size);
  }

  @ParameterizedTest
  @EnumSource
  void oneThatIsQueuedTwiceCountsOnce(Form form) throws Exception {
    Net.Wire wire = wire();
    ByteBuf message = form.of(0, LARGE);
    sendOnLoop(wire, message.retainedDuplicate());
    sendOnLoop(wire, message);
    wire.peer().socket.getInputStream().skipNBytes(LARGE);
    assertThat(wire.peer().receive(MB)).isEqualTo(MB);
    sendOnLoop(wire, TestStream.buffer(LARGE, KB));
    assertThat(wire.peer().receive(LARGE - MB + KB)).isEqualTo(LARGE - MB + KB);
  }

  @ParameterizedTest
  @EnumSource
  void oneThatIsQueuedAgainBehindAnotherWriteIsNotTakenForAFlood(Form form) throws Exception {
    Net.Wire wire = wire();
    ByteBuf message = form.of(0, LARGE);
    sendOnLoop(wire, message.retainedDuplicate());
    sendOnLoop(wire, TestStream.buffer(0, 4 * KB));
    sendOnLoop(wire, message);
    assertEvictedByAFlood(wire().channel());
    wire.peer().socket.getInputStream().skipNBytes(LARGE + 4 * KB);
    assertThat(wire.peer().receive(LARGE)).isEqualTo(LARGE);
  }

  @ParameterizedTest
  @EnumSource
  void aBroadcastFromAThreadCountsOnce(Form form) throws Exception {
    Net.Wire early = wire();
    Net.Wire late = wire();
    CountDownLatch gate = block(late.channel());
    ByteBuf message = form.of(0, LARGE);
    late.channel().writeAndFlush(message.retainedDuplicate());
    early.channel().writeAndFlush(message);
    Net.turns(early.channel().eventLoop());
    gate.countDown();
    assertThat(early.peer().receive(LARGE)).isEqualTo(LARGE);
    assertThat(late.peer().receive(LARGE)).isEqualTo(LARGE);
  }

  @Test
  void aBroadcastThroughHandlersOnOtherExecutorsCountsOnce() throws Exception {
    Net.Wire early = wire();
    Net.Wire late = wire();
    EventLoopGroup executor = net.loop();
    var encoder =
        new ChannelOutboundHandlerAdapter() {
          @Override
          public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            ctx.write(message, promise);
          }
        };
    late.channel().pipeline().addLast(executor, encoder);
    var gate = new CountDownLatch(1);
    executor.submit(() -> gate.await(Await.PATIENCE.toMillis(), MILLISECONDS));
    ByteBuf message = Form.HEAP.of(0, LARGE);
    sendOnLoop(late, message.retainedDuplicate());
    sendOnLoop(early, message);
    gate.countDown();
    assertThat(early.peer().receive(LARGE)).isEqualTo(LARGE);
    assertThat(late.peer().receive(LARGE)).isEqualTo(LARGE);
  }

  @ParameterizedTest
  @EnumSource
  void aBroadcastCausesNoPressureWhenOneReaderIsAhead(Form form) throws Exception {
    List<Net.Wire> readers = List.of(wire(), wire());
    ByteBuf message = form.of(0, LARGE);
    sendOnLoop(readers.getFirst(), message.retainedDuplicate());
    sendOnLoop(readers.getLast(), message);
    readers.getFirst().peer().receive(BUDGET - MB / 2);
    used(readers.getFirst().channel());
    assertThat(budgetOf(readers.getFirst().channel()).isUnderPressure()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void theReadersOfABroadcastOutlastAFlood(Form form) throws Exception {
    List<Net.Wire> readers = List.of(wire(), wire(), wire());
    ByteBuf message = form.of(0, LARGE);
    for (Net.Wire reader : readers) sendOnLoop(reader, message.retainedDuplicate());
    message.release();
    readers.getFirst().peer().receive(MB);
    assertEvictedByAFlood(wire().channel());
    assertThat(readers.getFirst().peer().receive(LARGE - MB)).isEqualTo(LARGE - MB);
    for (Net.Wire reader : readers.subList(1, 3))
      assertThat(reader.peer().receive(LARGE)).isEqualTo(LARGE);
  }

  @ParameterizedTest
  @EnumSource
  void oneThatIsBeingQueuedHarmsNoChannelOnAnotherLoop(Form form) throws Exception {
    Net.Wire bystander = wire();
    Net.Wire wire = wire();
    writeOnLoop(bystander.channel(), 5 * MB);
    ByteBuf message = form.of(0, 2 * LARGE);
    Budget budget = budgetOf(wire.channel());
    Future<?> queued =
        wire.channel().eventLoop().submit(() -> wire.channel().writeAndFlush(message));
    while (!queued.isDone()) budget.enforce(); // As every write on another loop does.
    assertThat(bystander.peer().receive(5 * MB)).isEqualTo(5 * MB);
    assertThat(wire.peer().receive(2 * LARGE)).isEqualTo(2 * LARGE);
  }

  @ParameterizedTest
  @EnumSource
  void aRelayKeepsItsPaceBehindTwo(Form form) throws Exception {
    Net.Wire sink = wire();
    sendOnLoop(sink, form.of(0, LARGE));
    sendOnLoop(sink, form.of(0, 5 * MB));
    Net.Wire source =
        net.wire(
            group,
            channel ->
                channel
                    .pipeline()
                    .addLast(Handlers.onRead((_, data) -> sink.channel().writeAndFlush(data))));
    source.peer().sendInBackground(LARGE);
    for (int read = 0; read < LARGE + 5 * MB; read += 3 * MB) {
      awaitPause(source.channel());
      sink.peer().socket.getInputStream().skipNBytes(3 * MB);
    }
    assertThat(sink.peer().receive(LARGE)).isEqualTo(LARGE);
  }

  @ParameterizedTest
  @EnumSource
  void aCloseInMidSendLosesNothingAndLeavesNoAllowance(Form form) throws Exception {
    Net.Wire wire = wire();
    sendOnLoop(wire, form.of(0, LARGE));
    wire.peer().receive(MB);
    ChannelFuture closed = wire.channel().close();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(LARGE - MB);
    closed.sync();
    assertEvictedByAFlood(wire().channel());
  }

  // The bound

  @ParameterizedTest
  @EnumSource
  void twoDifferentOnesAreTooMany(Form form) throws Exception {
    Net.Wire smaller = fullWire();
    Net.Wire larger = fullWire();
    ChannelFuture lost = sendOnLoop(smaller, form.of(MB, LARGE - MB));
    sendOnLoop(larger, form.of(MB, LARGE));
    Await.until("one is evicted", lost::isDone);
    assertThat(lost.cause()).isInstanceOf(ChannelEvictedException.class);
    assertThat(larger.peer().receive(MB + LARGE)).isEqualTo(MB + LARGE);
  }

  @Test
  void oneInTransitIsJudgedWhenItArrives() throws Exception {
    sendOnLoop(fullWire(), Form.DIRECT.of(MB, LARGE));
    Channel late = fullWire().channel();
    late.setOption(ChannelOption.WRITER_WAIT_MILLIS, 0);
    CountDownLatch gate = block(late);
    ChannelFuture lost = late.writeAndFlush(Form.DIRECT.of(MB, LARGE - MB));
    gate.countDown();
    Await.until("it is evicted", lost::isDone);
    assertThat(lost.cause()).isInstanceOf(ChannelEvictedException.class);
  }

  @Test
  void twoThatShareOnlyTheirEndAreTooMany() throws Exception {
    ByteBuf trailer = TestStream.buffer(0, MB);
    for (int i = 0; i < 2; i++) {
      ByteBuf body = Form.COMPOSITE.of(0, LARGE);
      sendOnLoop(fullWire(), Unpooled.wrappedBuffer(body, trailer.retainedDuplicate()));
    }
    trailer.release();
    Await.until("one is evicted", () -> logs.has("was evicted"));
  }

  @ParameterizedTest
  @EnumSource
  void aThreadIsNotKeptByAStalledPeerWhichIsEvicted(Form form) throws Exception {
    Channel channel = net.wire(group, Budgets::stallSoon).channel();
    for (int i = 0; i < 4; i++) channel.writeAndFlush(form.of(0, LARGE));
    Await.until("it is evicted", () -> logs.has("was evicted"));
    assertEvictedByAFlood(wire().channel());
  }

  @Test
  void aCompositeThatRepeatsOneBufferGivesNoAllowance() throws Exception {
    ByteBuf part = TestStream.buffer(0, MB / 2);
    CompositeByteBuf whole = Unpooled.compositeBuffer(100);
    for (int i = 0; i < 100; i++) whole.addComponent(true, part.retainedDuplicate());
    part.release();
    Net.Wire repeater = fullWire();
    sendOnLoop(repeater, whole);
    assertEvictedByAFlood(wire().channel());
    assertThat(repeater.channel().isOpen()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneThatIsCancelledOrFailsLeavesNoAllowance(boolean cancelled) throws Exception {
    Net.Wire wire = wire();
    CountDownLatch gate = block(wire.channel());
    ChannelFuture write = wire.channel().writeAndFlush(Form.HEAP.of(0, LARGE));
    if (cancelled) assertThat(write.cancel(false)).isTrue();
    gate.countDown();
    Net.turns(wire.channel().eventLoop());
    wire.peer().close();
    wire.channel().closeFuture().sync();
    assertThat(used(wire.channel())).isZero();
    assertEvictedByAFlood(wire().channel());
  }
}
