package io.eddy.guarantees;

import static io.eddy.guarantees.Budgets.BUDGET;
import static io.eddy.guarantees.Budgets.MESSAGE;
import static io.eddy.guarantees.Budgets.awaitPause;
import static io.eddy.guarantees.Budgets.budgetOf;
import static io.eddy.guarantees.Budgets.budgeted;
import static io.eddy.guarantees.Budgets.stallSoon;
import static io.eddy.guarantees.Budgets.used;
import static io.eddy.guarantees.Budgets.write;
import static io.eddy.guarantees.Budgets.writeOnLoop;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.group.DefaultChannelGroup;
import io.eddy.internal.flow.Flow;
import io.eddy.testkit.Await;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryChannel;
import io.eddy.testkit.Peer;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.EventExecutorGroup;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Memory is bounded: under pressure, or when asked, reads pause behind the writes that they cause.
 */
class BackPressureTest extends OnEveryChannel {
  private static final int TOTAL = 3 * BUDGET;

  /** Holds writes until the flush, and then passes on copies, as TLS does. */
  private static final class Rewriter extends ChannelOutboundHandlerAdapter {
    private final Queue<Map.Entry<ByteBuf, ChannelPromise>> held = new ArrayDeque<>();

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
      held.add(Map.entry((ByteBuf) message, promise));
    }

    @Override
    public void flush(ChannelHandlerContext ctx) {
      for (Map.Entry<ByteBuf, ChannelPromise> next;
          (next = held.poll()) != null;
          next.getKey().release()) {
        while (next.getKey().readableBytes() > 16 * KB) ctx.write(next.getKey().readBytes(16 * KB));
        ctx.write(next.getKey().copy(), next.getValue());
      }
      ctx.flush();
    }
  }

  private Net.Wire echo(EventLoopGroup group) throws IOException {
    return net.wire(group, channel -> channel.pipeline().addLast(Handlers.echo()));
  }

  private Net.Wire relayTo(EventLoopGroup group, Channel sink) throws IOException {
    return net.wire(
        group,
        channel ->
            channel.pipeline().addLast(Handlers.onRead((_, data) -> sink.writeAndFlush(data))));
  }

  // Under three quarters of the budget

  @Test
  void aPeerThatWritesBeforeItReadsIsNotDeadlocked() throws Exception {
    echo(budgeted(net)).peer().roundTrip(5 * MB);
  }

  @Test
  void aRelayIsLeftAlone() throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire sink =
        net.wire(group, channel -> channel.setOption(ChannelOption.PAUSE_TIMEOUT_MILLIS, 1));
    relayTo(group, sink.channel()).peer().send(5 * MB);
    assertThat(sink.peer().receive(5 * MB)).isEqualTo(5 * MB);
  }

  // Above that

  @ParameterizedTest
  @ValueSource(strings = {"plain", "rewritten", "offloaded"})
  void anEchoPausesBehindItsOwnQueueAndLosesNothing(String style) throws Exception {
    EventExecutorGroup executor = style.equals("offloaded") ? net.loop() : null;
    Net.Wire wire =
        net.wire(
            budgeted(net),
            channel -> {
              if (style.equals("rewritten")) channel.pipeline().addLast(new Rewriter());
              channel.pipeline().addLast(executor, Handlers.echo());
            });
    wire.peer().sendInBackground(TOTAL);
    awaitPause(wire.channel());
    assertThat(used(wire.channel())).isBetween(BUDGET / 8L * 5, (long) BUDGET);
    assertThat(wire.channel().config().isAutoRead()).isTrue();
    assertThat(wire.peer().receive(TOTAL)).isEqualTo(TOTAL);
  }

  @Test
  void aPauseFlushesTheQueueThatItWaitsFor() throws Exception {
    Net.Wire wire =
        net.wire(
            budgeted(net),
            channel -> channel.pipeline().addLast(Handlers.onRead(ChannelHandlerContext::write)));
    wire.peer().sendInBackground(TOTAL);
    assertThat(wire.peer().receive(2 * BUDGET)).isEqualTo(2 * BUDGET);
  }

  @ParameterizedTest
  @CsvSource({"false,false", "true,false", "true,true"})
  void aRelayGoesAtThePaceOfItsSink(boolean acrossLoops, boolean encodedAtTheSink)
      throws Exception {
    EventLoopGroup group = budgeted(net);
    EventLoop loop = group.next();
    ChannelHandler encoder =
        new ChannelOutboundHandlerAdapter() {
          @Override
          public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            ctx.write(
                message instanceof List<?> opaque
                    ? Unpooled.wrappedBuffer((byte[]) opaque.getFirst())
                    : message,
                promise);
          }
        };
    Net.Wire sink =
        net.wire(acrossLoops ? group.next() : loop, channel -> channel.pipeline().addLast(encoder));
    Handlers.OnRead relay =
        (_, data) -> {
          sink.channel()
              .writeAndFlush(
                  encodedAtTheSink ? List.of(ByteBufUtil.getBytes(data)) : data.retain());
          data.release();
        };
    Net.Wire source = net.wire(loop, channel -> channel.pipeline().addLast(Handlers.onRead(relay)));
    source.peer().sendInBackground(TOTAL);
    awaitPause(source.channel());
    assertThat(sink.peer().receive(TOTAL)).isEqualTo(TOTAL);
  }

  /** A heap message is freed piece by piece as it is sent, and a direct one only at its end. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRelayKeepsItsPaceBehindAMessageThatIsLargerThanTheBudget(boolean direct) throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire sink = net.wire(group, Budgets::neverStall);
    int large = 2 * BUDGET;
    ByteBuf message = direct ? Unpooled.directBuffer(large) : Unpooled.buffer(large);
    sink.channel().writeAndFlush(message.writeZero(large));
    Net.Wire source = relayTo(group, sink.channel());
    source.peer().sendInBackground(TOTAL);
    for (int read = 0; read < large; read += MB) {
      awaitPause(source.channel());
      sink.peer().socket.getInputStream().skipNBytes(MB);
    }
    assertThat(sink.peer().receive(TOTAL)).isEqualTo(TOTAL);
  }

  @Test
  void relaysThatStartOneAfterAnotherAllFit() throws Exception {
    EventLoopGroup group = budgeted(net);
    List<Peer> readers = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      Net.Wire sink = net.wire(group, Budgets::neverStall);
      Net.Wire source = relayTo(group, sink.channel());
      source.peer().sendInBackground(BUDGET);
      awaitPause(source.channel());
      readers.add(sink.peer());
    }
    for (Peer reader : readers) assertThat(reader.receive(BUDGET)).isEqualTo(BUDGET);
  }

  @Test
  void aRelaysSourceResumesWhenItsSinkCloses() throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire sink = echo(group);
    Net.Wire source = relayTo(group, sink.channel());
    source.peer().sendInBackground(TOTAL);
    awaitPause(source.channel());
    sink.peer().reset();
    Await.until("the source is read to its end", () -> source.peer().sent() == TOTAL);
  }

  @Test
  void aPauseEndsWhenAnotherChannelMakesRoom() throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire hog = net.wire(group, _ -> {});
    writeOnLoop(hog.channel(), 5 * MB);
    Net.Wire wire = echo(group);
    wire.peer().sendInBackground(4 * MB);
    awaitPause(wire.channel());
    hog.peer().receive(5 * MB);
    Await.until("all is read", () -> wire.peer().sent() == 4 * MB);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSourceThatFeedsTwoChannelsIsNeverPaused(boolean byGroup) throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire healthy = net.wire(group, _ -> {});
    Net.Wire stalled = net.wire(group, _ -> {});
    var both = new DefaultChannelGroup(group.next());
    both.addAll(List.of(healthy.channel(), stalled.channel()));
    Handlers.OnRead fanOut =
        (_, data) -> {
          if (byGroup) {
            both.writeAndFlush(data);
          } else {
            healthy.channel().writeAndFlush(data.retainedDuplicate());
            stalled.channel().writeAndFlush(data);
          }
        };
    Net.Wire source =
        net.wire(
            group,
            channel -> {
              channel.setOption(ChannelOption.READ_PAUSE_BYTES, KB); // smaller than one message
              channel.pipeline().addLast(Handlers.onRead(fanOut));
            });
    for (int sent = 0; sent < TOTAL; sent += MESSAGE) {
      source.peer().send(MESSAGE);
      assertThat(healthy.peer().receive(MESSAGE)).isEqualTo(MESSAGE);
    }
    stalled.channel().closeFuture().sync();
  }

  @ParameterizedTest
  @ValueSource(strings = {"thread", "channel"})
  void aWriteToAPausedSourceFromAnyoneButItsSinkEndsThePause(String writer) throws Exception {
    EventLoopGroup group = budgeted(net);
    var upstream = new CompletableFuture<Channel>();
    Net.Wire slow =
        net.wire(
            group,
            channel ->
                channel
                    .pipeline()
                    .addLast(Handlers.onRead((_, data) -> upstream.get().writeAndFlush(data))));
    Net.Wire source = relayTo(group, slow.channel());
    upstream.complete(source.channel());
    source.peer().sendInBackground(TOTAL);
    awaitPause(source.channel());

    slow.peer().send(1);
    assertThat(source.peer().receive(1)).isEqualTo(1);
    awaitPause(source.channel());

    if (writer.equals("thread"))
      source.channel().writeAndFlush(Unpooled.wrappedBuffer(new byte[1]));
    else relayTo(group, source.channel()).peer().send(1);
    Await.until("the source is read to its end", () -> source.peer().sent() == TOTAL);
    Await.until("it is logged", () -> logs.has(slow.channel().id().asShortText()));
  }

  @Test
  void aPooledSourceIsPausedForItsCurrentSinkAlone() throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire earlier = net.wire(group, _ -> {});
    Net.Wire current = net.wire(group, _ -> {});
    var position = new AtomicLong();
    Handlers.OnRead route =
        (_, data) -> {
          boolean first = position.getAndAdd(data.readableBytes()) == 0;
          (first ? earlier : current).channel().writeAndFlush(data);
        };
    Net.Wire source =
        net.wire(group, channel -> channel.pipeline().addLast(Handlers.onRead(route)));
    source.peer().socket.getOutputStream().write(TestStream.bytes(0, 1));
    earlier.peer().receive(1);
    group.forEach(loop -> Net.turns((EventLoop) loop));
    source.peer().sendInBackground(TOTAL);
    awaitPause(source.channel());
    assertThat(current.peer().receive(TOTAL)).isEqualTo(TOTAL);
  }

  @Test
  void aLongQueueThatReadsDidNotCauseDoesNotPauseThem() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire = net.wire(budgeted(net), channel -> channel.pipeline().addLast(recorder));
    writeOnLoop(wire.channel(), 7 * MB);
    wire.peer().send(TOTAL);
    Await.until("all is read", () -> recorder.received() == TOTAL);
  }

  @Test
  void inputForABlockedHandlerPausesTheReaderOnlyUnderPressure() throws Exception {
    EventLoopGroup executor = net.loop();
    var gate = new CountDownLatch(1);
    executor.submit(() -> gate.await(1, MINUTES));
    var recorder = new Recorder();
    Net.Wire wire =
        net.wire(budgeted(net), channel -> channel.pipeline().addLast(executor, recorder));
    wire.peer().sendInBackground(TOTAL);
    awaitPause(wire.channel());
    assertThat(used(wire.channel())).isBetween(BUDGET / 8L * 5, (long) BUDGET);
    gate.countDown();
    Await.until("all is handled", () -> recorder.received() == TOTAL);
  }

  @Test
  void aChannelThatKeepsAReaderPausedForTooLongIsEvicted() throws Exception {
    var recorder = new Recorder();
    EventLoopGroup group = budgeted(net);
    Net.Wire sink =
        net.wire(
            group,
            channel -> {
              channel.setOption(ChannelOption.PAUSE_TIMEOUT_MILLIS, 200);
              channel.pipeline().addLast(recorder);
            });
    Net.Wire source = relayTo(group, sink.channel());
    source.peer().sendInBackground(TOTAL);
    Await.until("the sink is closed", recorder::isFinished);
    assertThat(recorder.failures.element())
        .isInstanceOf(ChannelEvictedException.class)
        .hasMessageContainingAll(
            sink.channel().id().asShortText(), "read nothing", "PAUSE_TIMEOUT_MILLIS");
    Await.until("the source is read to its end", () -> source.peer().sent() == TOTAL);
  }

  @Test
  void hundredsOfStalledPeersStayWithinTheBudgetWhileAHealthyOneIsServed() throws Exception {
    EventLoopGroup group = budgeted(net);
    var peak = new AtomicLong();
    var evicted = new AtomicInteger();
    SocketAddress server =
        net.serve(
            group,
            channel -> {
              channel.setOption(ChannelOption.SO_SNDBUF, 16 * KB);
              channel.closeFuture().addListener(_ -> evicted.incrementAndGet());
              channel
                  .pipeline()
                  .addLast(
                      Handlers.onRead((ctx, data) -> {
                        ctx.writeAndFlush(data);
                        peak.accumulateAndGet(budgetOf(channel).used(), Math::max);
                      }));
            });
    Peer healthy = net.dial(server);
    for (int i = 0; i < 200; i++) net.dial(server).sendInBackground(2 * MB);
    while (evicted.get() < 100) healthy.roundTrip(KB);
    healthy.roundTrip(10 * KB);
    // Above the budget: victims whose loop has yet to free them.
    assertThat(peak.get()).isBetween(BUDGET / 4L * 3, 2L * BUDGET);
  }

  @Test
  void victimsThatABlockedLoopCannotFreeLeaveTheOthersHalfTheBudget() throws Exception {
    EventLoopGroup group = budgeted(net);
    Channel victim = net.wire(group.next(), _ -> {}).channel();
    EventLoop running = group.next();
    writeOnLoop(victim, BUDGET - MB);
    CountDownLatch gate = Budgets.block(victim);
    long peak = 0;
    var evicted = new AtomicInteger();
    for (int i = 0; evicted.get() < 3; i++) {
      assertThat(i).isLessThan(100);
      Channel other = net.wire(running, _ -> {}).channel();
      other.closeFuture().addListener(_ -> evicted.incrementAndGet());
      writeOnLoop(other, MB / 2);
      peak = Math.max(peak, budgetOf(other).used());
    }
    gate.countDown();
    assertThat(peak).isBetween((long) BUDGET, BUDGET / 4L * 7);
  }

  // When the program asks

  @Test
  void aRelayThatAsksIsPacedEarly() throws Exception {
    Net.Wire sink = net.wire(net.loop(), _ -> {});
    Net.Wire source = relayTo(net.loop(), sink.channel());
    source.channel().setOption(ChannelOption.READ_PAUSE_BYTES, 256 * KB);
    source.peer().sendInBackground(TOTAL);
    awaitPause(source.channel());
    assertThat(sink.channel().bytesBeforeWritable()).isLessThan(MB);
    assertThat(sink.peer().receive(TOTAL)).isEqualTo(TOTAL);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4 << 20})
  void aStalledEchoThatAsksReadsAheadAsFarAsItIsTold(int readAhead) throws Exception {
    Net.Wire wire = echo(net.loop());
    stallSoon(wire.channel());
    wire.channel().setOption(ChannelOption.READ_PAUSE_BYTES, 256 * KB);
    wire.channel().setOption(ChannelOption.READ_AHEAD_BYTES, readAhead);
    wire.peer().sendInBackground(TOTAL);
    Await.until("it has read ahead", () -> wire.channel().bytesBeforeWritable() > readAhead / 2);
    awaitPause(wire.channel());
    assertThat(wire.channel().bytesBeforeWritable()).isLessThan(readAhead + MB);
    assertThat(wire.peer().receive(TOTAL)).isEqualTo(TOTAL);
  }

  @Test
  void aListenerIsNotPausedForAChildThatItsLoopGreets() throws Exception {
    EventLoopGroup loop = net.group(builder -> builder.writeBudget(BUDGET));
    var accepted = new AtomicInteger();
    SocketAddress server =
        net.serve(
            loop, child -> write(child, 0, accepted.getAndIncrement() == 0 ? 7 * MB : MESSAGE));
    net.dial(server);
    Await.until("the first is greeted", () -> accepted.get() == 1);
    Net.turns(loop);
    assertThat(net.dial(server).receive(MESSAGE)).isEqualTo(MESSAGE);
  }

  @Test
  void aSinksWriteThatAHandlerMakesAtTheFlushDoesNotEndThePause() throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire sink = net.wire(group, _ -> {});
    Net.Wire source = relayTo(group, sink.channel());
    source.channel().pipeline().addFirst(new Rewriter());
    sink.channel()
        .pipeline()
        .addLast(Handlers.onRead((_, data) -> source.channel().write(data).channel().flush()));
    source.peer().sendInBackground(TOTAL);
    awaitPause(source.channel());
    sink.peer().send(1);
    assertThat(source.peer().receive(1)).isEqualTo(1);
    awaitPause(source.channel());
    assertThat(sink.peer().receive(TOTAL)).isEqualTo(TOTAL);
  }

  @Test
  void pacingThatWasAskedForOutlastsAHeartbeat() throws Exception {
    Net.Wire sink = net.wire(net.loop(), _ -> {});
    Net.Wire source = relayTo(net.loop(), sink.channel());
    source.channel().setOption(ChannelOption.READ_PAUSE_BYTES, 256 * KB);
    source.channel().setOption(ChannelOption.READ_AHEAD_BYTES, 2 * MB);
    source.peer().sendInBackground(TOTAL);
    for (int beat = 0; beat < 3; beat++) {
      awaitPause(source.channel());
      source.channel().writeAndFlush(TestStream.buffer(beat, 1)).sync();
    }
    awaitPause(source.channel());
    assertThat(sink.channel().bytesBeforeWritable()).isBetween(1L * MB, 4L * MB);
    assertThat(sink.peer().receive(TOTAL)).isEqualTo(TOTAL);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPipeliningClientIsNotPausedForTheSakeOfDeadPeers(boolean closed) throws Exception {
    EventLoopGroup group = budgeted(net);
    for (int left = 7, size = closed ? 1 : 7; left > 0; left -= size) {
      Channel dead = net.wire(group, Budgets::stallSoon).channel();
      writeOnLoop(dead, (long) size * MB);
      Budgets.awaitStall(dead);
      if (closed) dead.close().sync();
    }
    Peer client = echo(group).peer();
    client.send(3 * MB);
    // Reading sooner could let the replies drain before they have filled the budget.
    Await.until("a dead peer is evicted", () -> logs.has("was evicted"));
    assertThat(client.receive(3 * MB)).isEqualTo(3 * MB);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPeerThatPausesBrieflyIsNotEvictedWhileSlowingAnotherWouldDo(boolean closed)
      throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire pausing = net.wire(group, _ -> {});
    writeOnLoop(pausing.channel(), 7L * MB);
    Budgets.awaitStall(pausing.channel());
    if (closed) pausing.channel().close().sync();
    Net.Wire busy = echo(group);
    busy.peer().sendInBackground(3 * MB);
    Await.until("the busy one is paused", () -> Flow.of(busy.channel()).isPaused());
    assertThat(pausing.peer().receive(7 * MB)).isEqualTo(7 * MB);
    assertThat(busy.peer().receive(3 * MB)).isEqualTo(3 * MB);
  }
}
