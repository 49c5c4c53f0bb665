package io.eddy.guarantees;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.Transport;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.internal.loop.Reactor;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.Future;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What was written is sent. */
class CloseTest extends OnEveryDriver {
  private static final int REPLY = 2 * MB;

  enum Ending {
    CLOSE,
    SHUT_DOWN_OUTPUT,
    PEER_ENDS_INPUT,
    SHUT_DOWN_GROUP
  }

  @Test
  void everyOrderOfEndingsDeliversQueuedWritesWhateverInputIsUnread() throws Exception {
    for (Ending first : Ending.values()) {
      for (Ending second : Ending.values()) {
        for (int variant = 0; variant < 4; variant++)
          endTwice(first, second, variant % 2 == 0, variant >= 2);
      }
    }
  }

  private void endTwice(Ending first, Ending second, boolean flushed, boolean unreadInput)
      throws Exception {
    EventLoopGroup group = net.loop();
    var recorder = new Recorder();
    Net.Wire wire = net.wire(group, channel -> channel.pipeline().addLast(recorder));
    var channel = (DuplexChannel) wire.channel();
    boolean peerEnds = first == Ending.PEER_ENDS_INPUT || second == Ending.PEER_ENDS_INPUT;
    if (unreadInput) {
      group.submit(() -> channel.config().setAutoRead(false)).sync();
      wire.peer().send(10 * KB);
    }
    ChannelFuture write = channel.write(TestStream.buffer(0, REPLY));
    if (flushed) channel.flush();
    group.submit(() -> {}).sync();
    List<ChannelFuture> futures = new ArrayList<>();
    for (Ending ending : List.of(first, second)) {
      switch (ending) {
        case CLOSE -> futures.add(channel.close());
        case SHUT_DOWN_OUTPUT -> futures.add(channel.shutdownOutput());
        case SHUT_DOWN_GROUP -> group.shutdownGracefully();
        case PEER_ENDS_INPUT -> {
          if (!wire.peer().socket.isOutputShutdown()) wire.peer().socket.shutdownOutput();
        }
      }
    }
    if (peerEnds) channel.config().setAutoRead(true);
    String order = first + ", " + second + ", flushed " + flushed + ", unread " + unreadInput;
    assertThat(wire.peer().receiveToEnd()).as(order).isEqualTo(REPLY);
    assertThat(write.await().isSuccess()).as(order).isTrue();
    wire.peer().close();
    group.close();
    assertThat(futures).as(order).allMatch(ChannelFuture::isDone);
    assertThat(recorder.history()).as(order).endsWith("inactive unregistered removed");
  }

  @ParameterizedTest
  @EnumSource(Ending.class)
  void aResetAfterAnyEndingFailsTheQueuedWriteAndFinishesTheChannel(Ending ending)
      throws Exception {
    EventLoopGroup group = net.loop();
    var recorder = new Recorder();
    Net.Wire wire = net.wire(group, channel -> channel.pipeline().addLast(recorder));
    ChannelFuture write = wire.channel().writeAndFlush(TestStream.buffer(0, REPLY));
    wire.peer().receive(1);
    Future<?> ended =
        switch (ending) {
          case CLOSE -> wire.channel().close();
          case SHUT_DOWN_OUTPUT -> ((DuplexChannel) wire.channel()).shutdownOutput();
          case SHUT_DOWN_GROUP -> group.shutdownGracefully();
          case PEER_ENDS_INPUT -> {
            wire.peer().socket.shutdownOutput();
            yield wire.channel().closeFuture();
          }
        };
    wire.peer().reset();
    assertThat(write.await().cause()).isInstanceOf(IOException.class);
    ended.await();
    Await.until("it finishes", recorder::isFinished);
  }

  @Test
  void fromCloseOnTheChannelTakesNothingAndDeliversNothing() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire = net.wire(net.loop(), channel -> channel.pipeline().addLast(recorder));
    Channel channel = wire.channel();
    ChannelFuture closing =
        channel
            .eventLoop()
            .submit(() -> {
              channel.write(TestStream.buffer(0, REPLY));
              ChannelFuture close = channel.close();
              assertThat(channel.isActive() || channel.isWritable() || close.isDone()).isFalse();
              assertThat(channel.write(TestStream.buffer(REPLY, 1)).cause())
                  .isInstanceOf(ClosedChannelException.class);
              return close;
            })
            .get();
    wire.peer().send(4 * MB); // would block for ever if input were not discarded
    assertThat(wire.peer().receiveToEnd()).isEqualTo(REPLY);
    closing.sync();
    assertThat(recorder.received()).isZero();
  }

  @Test
  void withNothingQueuedCloseCompletesBeforeItReturns() throws Exception {
    Net.Wire wire = net.wire(net.loop(), _ -> {});
    Channel channel = wire.channel();
    assertThat(
            channel
                .eventLoop()
                .submit(() -> {
                  channel.writeAndFlush(TestStream.buffer(0, 10));
                  return channel.close().isSuccess() && channel.closeFuture().isDone();
                })
                .get())
        .isTrue();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(10);
  }

  @Test
  void closingGivesUpOnAStalledPeer() throws Exception {
    Channel channel =
        net.wire(net.loop(), fresh -> fresh.setOption(ChannelOption.CLOSE_TIMEOUT_MILLIS, 100))
            .channel();
    ChannelFuture write = channel.writeAndFlush(TestStream.buffer(0, REPLY));
    channel.close().sync();
    assertThat(write.cause())
        .isInstanceOf(ClosedChannelException.class)
        .hasMessageContainingAll(
            channel.id().asShortText(), "read nothing", "CLOSE_TIMEOUT_MILLIS");
  }

  @Test
  void closingWaitsForAsLongAsThePeerMakesProgress() throws Exception {
    var clock = new AtomicLong();
    EventLoopGroup group = net.group(builder -> builder.ticker(clock::get));
    Net.Wire wire = net.wire(group, _ -> {});
    ChannelFuture write = wire.channel().writeAndFlush(TestStream.buffer(0, 8 * MB));
    wire.channel().close();
    for (int i = 0; i < 8; i++) {
      group.submit(() -> clock.addAndGet(SECONDS.toNanos(4))).sync();
      assertThat(wire.peer().receive(MB)).isEqualTo(MB);
    }
    write.sync();
  }

  @Test
  void lingerZeroAbortsAtOnce() throws Exception {
    Net.Wire wire = net.wire(net.loop(), channel -> channel.setOption(ChannelOption.SO_LINGER, 0));
    ChannelFuture write = wire.channel().writeAndFlush(TestStream.buffer(0, REPLY));
    wire.channel().close().sync();
    assertThat(write.cause()).isInstanceOf(ClosedChannelException.class);
    assertThatThrownBy(wire.peer()::receiveToEnd).isInstanceOf(SocketException.class);
  }

  @Test
  void aReplySurvivesAPeerThatIsStillSendingAndTerminationWaitsForIt() throws Exception {
    var clock = new AtomicLong();
    EventLoopGroup group = net.group(builder -> builder.ticker(clock::get));
    Net.Wire wire =
        net.wire(
            group,
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        Handlers.onRead((ctx, data) -> {
                          data.release();
                          ctx.write(TestStream.buffer(0, 100 * KB));
                          ctx.close();
                        })));
    wire.peer().send(1);
    wire.channel().closeFuture().sync();
    Future<?> termination = group.shutdownGracefully();
    wire.peer().send(8 * MB);
    assertThat(wire.peer().receiveToEnd()).isEqualTo(100 * KB);
    assertThat(termination.isDone()).isFalse();
    Await.until(
        "the silent peer is let go",
        () ->
            clock.updateAndGet(now -> Math.min(now + 10_000_000, SECONDS.toNanos(10))) > 0
                && termination.isDone());
  }

  @Test
  void aHeartbeatLongAfterTheCloseDoesNotDestroyWhatTheKernelHasYetToSend() throws Exception {
    var clock = new AtomicLong();
    EventLoopGroup group = net.group(builder -> builder.ticker(clock::get));
    Net.Wire wire =
        net.wire(group, channel -> channel.setOption(ChannelOption.SO_SNDBUF, 200 * KB));
    wire.channel().writeAndFlush(TestStream.buffer(0, 250 * KB)).sync();
    wire.channel().close().sync();
    for (int i = 0; i < 20; i++) group.submit(() -> clock.addAndGet(SECONDS.toNanos(1))).sync();
    wire.peer().send(1);
    assertThat(wire.peer().receiveToEnd()).isEqualTo(250 * KB);
  }

  @Test
  void aSilentPeerThatHasTheWholeReplyIsLetGoSoon() throws Exception {
    var clock = new AtomicLong();
    EventLoopGroup group = net.group(builder -> builder.ticker(clock::get));
    Net.Wire wire = net.wire(group, _ -> {});
    wire.channel().writeAndFlush(TestStream.buffer(0, 10)).addListener(ChannelFutureListener.CLOSE);
    assertThat(wire.peer().receiveToEnd()).isEqualTo(10);
    var loop = (Reactor) group.next();
    while (!loop.submit(() -> loop.driver().isEmpty()).get())
      clock.addAndGet(MILLISECONDS.toNanos(clock.get() < SECONDS.toNanos(10) ? 100 : 0));
    assertThat(clock.get()).isGreaterThanOrEqualTo(SECONDS.toNanos(2));
  }

  @Test
  void aResetThatASendMeetsIsStillReportedAfterTheInput() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire = net.wire(net.loop(), channel -> channel.pipeline().addLast(recorder));
    wire.channel()
        .eventLoop()
        .submit(() -> {
          wire.peer().send(100);
          wire.peer().reset();
          return wire.channel().writeAndFlush(TestStream.buffer(0, REPLY));
        });
    Await.until("it finishes", recorder::isFinished);
    assertThat(recorder.received()).isEqualTo(100);
    assertThat(recorder.failures).singleElement().isInstanceOf(IOException.class);
  }

  @Test
  void aConnectionThatItsConnectListenerClosesIsActiveAndThenInactive() throws Exception {
    var recorder = new Recorder();
    EventLoopGroup loop = net.loop();
    SocketAddress server = net.serve(loop, _ -> {});
    var bootstrap = new Bootstrap().group(loop).handler(recorder);
    loop.execute(() -> bootstrap.connect(server).addListener(ChannelFutureListener.CLOSE));
    Await.until("it finishes", recorder::isFinished);
    assertThat(recorder.history())
        .endsWith("active inactive unregistered removed")
        .contains(" active");
  }

  @Test
  void aLossInAShutdownHookIsReported() throws Exception {
    assertThat(
            ChildJvm.run(
                    LoseInAHook.class,
                    List.of("--enable-native-access=ALL-UNNAMED"),
                    transport.name())
                .output())
        .contains("closed with writes unsent");
  }

  static final class LoseInAHook {
    /** Keeps the peer from being collected, and so closed. */
    static Net net;

    public static void main(String[] arguments) throws Exception {
      Logger root = Logger.getLogger("");
      root.getHandlers();
      net = new Net(Transport.valueOf(arguments[0]));
      EventLoopGroup loop = net.loop();
      net.wire(loop, _ -> {}).channel().writeAndFlush(TestStream.buffer(0, REPLY));
      Runnable stop =
          () -> {
            Await.until("logging has closed", () -> root.getHandlers().length == 0);
            loop.shutdownGracefully(0, 50, MILLISECONDS).syncUninterruptibly();
          };
      Runtime.getRuntime().addShutdownHook(new Thread(stop));
      System.exit(0);
    }
  }

  @Test
  void inputIsDiscardedOnlyForALimitedTime() throws Exception {
    Net.Wire wire =
        net.wire(net.loop(), channel -> channel.setOption(ChannelOption.CLOSE_DRAIN_MILLIS, 50));
    wire.channel().write(TestStream.buffer(0, 1));
    wire.channel().close().sync();
    assertThatThrownBy(() -> wire.peer().send(100_000L * MB)).isInstanceOf(SocketException.class);
  }

  @Test
  void aDeregisteredChannelStillSendsWhatWasWrittenWhenItCloses() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire = net.wire(net.loop(), channel -> channel.pipeline().addLast(recorder));
    wire.channel().write(TestStream.buffer(0, REPLY));
    wire.channel().deregister();
    wire.channel().close();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(REPLY);
    Await.until("it finishes", recorder::isFinished);
    assertThat(recorder.events).containsOnlyOnce("unregistered", "inactive");
  }

  @Test
  void aHandlerThatRepliesAndClosesStillGetsItsReadComplete() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        Handlers.onRead((ctx, data) -> {
                          ctx.write(data);
                          ctx.close();
                        }),
                        recorder));
    wire.peer().roundTrip(1);
    Await.until("it finishes", recorder::isFinished);
    assertThat(recorder.history()).endsWith("active complete inactive unregistered removed");
  }

  @Test
  void aChannelThatSentNothingStillEndsWithoutAReset() throws Exception {
    Net.Wire wire = net.wire(net.loop(), channel -> channel.config().setAutoRead(false));
    wire.peer().send(KB);
    wire.channel().close().sync();
    wire.peer().send(MB);
    assertThat(wire.peer().receiveToEnd()).isZero();
  }

  @Test
  void endingTheOutputDoesNotWaitForAStalledPeerEither() throws Exception {
    Net.Wire wire = net.wire(net.loop(), Budgets::stallSoon);
    wire.channel().write(TestStream.buffer(0, REPLY));
    ((DuplexChannel) wire.channel()).shutdownOutput().sync();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(REPLY);
    assertThat(wire.channel().isActive()).isTrue();
  }

  @Test
  void terminationWaitsForWhatTheKernelHasYetToSend() throws Exception {
    var clock = new AtomicLong();
    EventLoopGroup group = net.group(builder -> builder.ticker(clock::get));
    Net.Wire wire =
        net.wire(group, channel -> channel.setOption(ChannelOption.SO_SNDBUF, 200 * KB));
    wire.channel().writeAndFlush(TestStream.buffer(0, 250 * KB)).sync();
    group.shutdownGracefully();
    // The selector cannot ask the kernel, and waits for two silent seconds.
    for (int i = 0; i < (transport == Transport.NIO ? 15 : 100); i++)
      group.submit(() -> clock.addAndGet(MILLISECONDS.toNanos(100))).sync();
    wire.peer().send(1);
    assertThat(wire.peer().receiveToEnd()).isEqualTo(250 * KB);
  }
}
