package io.eddy.channel.nio;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.Transport;
import io.eddy.channel.socket.SocketChannel;
import io.eddy.channel.socket.nio.NioServerSocketChannel;
import io.eddy.monitor.Monitor;
import io.eddy.testkit.Await;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Logs;
import io.eddy.testkit.Net;
import io.eddy.testkit.Peer;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NioEventLoopTest {
  private final Net net = new Net(Transport.NIO);
  private final Logs logs = new Logs();
  private final FaultySelectorProvider provider = new FaultySelectorProvider();
  private final NioEventLoopGroup group =
      net.own(new NioEventLoopGroup(1, (Executor) null, provider));

  @AfterEach
  void closeNet() throws IOException {
    net.close();
    logs.close();
  }

  @ParameterizedTest
  @EnumSource(FaultySelectorProvider.Fault.class)
  void aBrokenSelectorIsReplacedWhileTrafficFlows(FaultySelectorProvider.Fault fault)
      throws Exception {
    SocketAddress server = net.serve(group, channel -> channel.pipeline().addLast(Handlers.echo()));
    Peer peer = net.dial(server);
    peer.sendInBackground(24 << 20);
    for (int round = 1; round <= 3; round++) {
      assertThat(peer.receive(4 << 20)).isEqualTo(4 << 20);
      var broken = provider.opened.getLast();
      broken.suffer(fault);
      Await.until("it is closed", () -> !broken.isOpen());
      // The wake-up that starts the fault can be the first of the 512.
      if (fault == FaultySelectorProvider.Fault.SPIN)
        assertThat(broken.emptyReturns.get()).isGreaterThanOrEqualTo(511);
      assertThat(peer.receive(4 << 20)).isEqualTo(4 << 20);
      net.dial(server).roundTrip(1);
    }
    assertThat(provider.opened).hasSize(4);
    String name = group.submit(() -> Thread.currentThread().getName()).get();
    assertThat(Monitor.loops())
        .filteredOn(loop -> loop.name().equals(name))
        .singleElement()
        .satisfies(loop -> assertThat(loop.stats().selectorRebuilds()).isEqualTo(3));
    Await.until("it is logged", () -> logs.has("being replaced"));
  }

  @Test
  void wakeUpsAndTimersAreNotTakenForSpinning() {
    for (int i = 0; i < 600; i++) group.schedule(() -> {}, 1, MICROSECONDS).syncUninterruptibly();
    assertThat(provider.opened).hasSize(1);
  }

  @Test
  void aUsersOwnChannelIsServedAcrossARebuildUntilItsTaskThrows() throws Exception {
    Pipe pipe = Pipe.open();
    BlockingQueue<Object> events = new LinkedBlockingQueue<>();
    try (var source = pipe.source();
        var sink = pipe.sink()) {
      ((NioEventLoop) group.next())
          .register(
              source.configureBlocking(false),
              SelectionKey.OP_READ,
              new NioTask<Pipe.SourceChannel>() {
                @Override
                public void channelReady(Pipe.SourceChannel channel, SelectionKey key)
                    throws IOException {
                  int count = channel.read(ByteBuffer.allocate(10));
                  if (count == 3) throw new IOException("three");
                  events.add(count);
                }

                @Override
                public void channelUnregistered(Pipe.SourceChannel channel, Throwable cause) {
                  events.add(cause.getMessage());
                }
              });
      for (Object expected : List.of(1, 2, "three")) {
        group.rebuildSelectors();
        Net.turns(group);
        sink.write(ByteBuffer.allocate(provider.opened.size() - 1));
        assertThat(events.take()).isEqualTo(expected);
      }
    }
  }

  @Test
  void theClassicOneShotServerEchoesAndCloses() throws Exception {
    ServerBootstrap bootstrap =
        new ServerBootstrap()
            .group(net.own(new NioEventLoopGroup(1)), net.own(new NioEventLoopGroup(4)))
            .channel(NioServerSocketChannel.class)
            .localAddress(net.anyPort())
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    channel
                        .pipeline()
                        .addLast(
                            new ChannelInboundHandlerAdapter() {
                              @Override
                              public void channelRead(ChannelHandlerContext ctx, Object in) {
                                ctx.write(in);
                              }

                              @Override
                              public void channelReadComplete(ChannelHandlerContext ctx) {
                                ctx.writeAndFlush(Unpooled.EMPTY_BUFFER)
                                    .addListener(ChannelFutureListener.CLOSE);
                              }
                            });
                  }
                });
    SocketAddress server = bootstrap.bind().sync().channel().localAddress();
    for (int i = 0; i < 8; i++) {
      Peer peer = net.dial(server);
      peer.send(100);
      assertThat(peer.receiveToEnd()).isEqualTo(100);
    }
    assertThat(logs.lines()).isEmpty();
  }

  @Test
  void theDefaultSizeIsOneLoopForEachProcessor() {
    assertThat(net.own(new NioEventLoopGroup()).executorCount())
        .isEqualTo(Runtime.getRuntime().availableProcessors());
  }

  @Test
  void channelsClosedOutsideTheirTasksDoNotPileUp() throws Exception {
    var unregistered = new AtomicInteger();
    for (int i = 0; i < 50; i++) {
      try (var channel = java.nio.channels.DatagramChannel.open()) {
        ((NioEventLoop) group.next())
            .register(
                channel.configureBlocking(false),
                SelectionKey.OP_READ,
                new NioTask<>() {
                  @Override
                  public void channelReady(SelectableChannel ready, SelectionKey key) {}

                  @Override
                  public void channelUnregistered(SelectableChannel gone, Throwable cause) {
                    unregistered.incrementAndGet();
                  }
                });
      }
    }
    assertThat(unregistered.get()).isGreaterThan(45);
    group.close();
    assertThat(unregistered).hasValue(50);
  }
}
