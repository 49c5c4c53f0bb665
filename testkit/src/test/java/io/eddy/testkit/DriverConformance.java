package io.eddy.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.Unpooled;
import io.eddy.buffer.UnpooledByteBufAllocator;
import io.eddy.channel.AdaptiveRecvByteBufAllocator;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.DefaultChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.FixedRecvByteBufAllocator;
import io.eddy.channel.WriteBufferWaterMark;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.channel.socket.nio.NioSocketChannel;
import io.eddy.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NotYetConnectedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What every driver must do. Both ends are Eddy channels and all waiting goes through the {@link
 * Net}, so that it can run on any driver, with or without a kernel.
 */
public abstract class DriverConformance {
  private static final int MB = 1 << 20;

  private Net net;
  private Logs logs;
  private EventLoopGroup serverLoops;
  private Channel listener;
  private final Recorder server = new Recorder();
  private final Recorder client = new Recorder();

  protected abstract Net newNet();

  @BeforeEach
  final void openNet() {
    logs = new Logs();
    net = newNet();
  }

  @AfterEach
  final void closeNet() throws IOException {
    try (Logs _ = logs) {
      if (net != null) net.close();
    }
  }

  private void connect() {
    connect(_ -> {});
  }

  private void connect(ChannelInitializer.Setup<Channel> serverSetup) {
    serverLoops = net.group(builder -> builder.loops(2));
    listener =
        net.listen(
            serverLoops,
            child -> {
              child.setOption(ChannelOption.SO_RCVBUF, Net.SMALL_BUFFER);
              serverSetup.initChannel(child);
              child.pipeline().addLast(server);
            });
    net.connect(
        net.loop(),
        listener.localAddress(),
        channel -> {
          channel.setOption(ChannelOption.SO_SNDBUF, Net.SMALL_BUFFER);
          channel.pipeline().addLast(client);
        });
    net.until(
        "both are active",
        () -> server.events.contains("active") && client.events.contains("active"));
  }

  private static ChannelFuture send(Recorder from, long position, int length) {
    return from.channel().writeAndFlush(TestStream.buffer(position, length));
  }

  private void expect(Recorder at, long total) {
    net.until(total + " bytes arrive", () -> at.received() == total);
  }

  @Test
  final void eventsComeInOrderAtBothEnds() {
    connect();
    send(client, 0, 1);
    expect(server, 1);
    client.channel().close();
    net.until("both finish", () -> server.isFinished() && client.isFinished());
    assertThat(server.history())
        .isEqualTo("added registered active read complete complete inactive unregistered removed");
    assertThat(client.history()).isEqualTo("added registered active inactive unregistered removed");
    assertThat(server.channel().remoteAddress())
        .isNotNull()
        .isEqualTo(client.channel().localAddress());
    assertThat(server.channel().localAddress()).isEqualTo(listener.localAddress());
    assertThat(server.channel().parent()).isSameAs(listener);
  }

  @Test
  final void registrationCompletesBetweenHandlerAddedAndChannelRegisteredAndOnlyOnce() {
    EventLoopGroup loop = net.loop();
    Channel channel = new NioSocketChannel();
    channel.pipeline().addLast(client);
    loop.register(
        new DefaultChannelPromise(channel, loop.next())
            .addListener(_ -> client.events.add("promise")));
    assertThat(loop.register(channel).awaitUninterruptibly().cause())
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("already");
    assertThat(channel.writeAndFlush(TestStream.buffer(0, 1)).awaitUninterruptibly().cause())
        .isInstanceOf(NotYetConnectedException.class);
    channel.connect(net.serve(loop, _ -> {})).syncUninterruptibly();
    net.until("it is active", () -> client.events.contains("active"));
    assertThat(client.history()).isEqualTo("added promise registered active");
  }

  @Test
  final void writesOfEveryKindAndSizeArriveInOrder() {
    connect();
    var random = new Random(3);
    long position = 0;
    List<ChannelFuture> writes = new ArrayList<>();
    for (int i = 0; i < 1500; i++) {
      int length = random.nextInt(1 << random.nextInt(i % 100 == 0 ? 21 : 14));
      int half = length / 2;
      writes.add(
          client
              .channel()
              .write(
                  switch (random.nextInt(4)) {
                    case 0 -> TestStream.buffer(position, length);
                    case 1 -> Unpooled.wrappedBuffer(TestStream.bytes(position, length));
                    case 2 ->
                        Unpooled.wrappedBuffer(
                            ByteBuffer.wrap(TestStream.bytes(position, length)).asReadOnlyBuffer());
                    default ->
                        Unpooled.wrappedBuffer(
                            TestStream.buffer(position, half),
                            TestStream.buffer(position + half, length - half));
                  }));
      position += length;
      if (random.nextInt(300) == 0) client.channel().flush();
    }
    client.channel().flush();
    expect(server, position);
    writes.getLast().syncUninterruptibly();
    assertThat(writes).allMatch(ChannelFuture::isSuccess);
  }

  @Test
  final void nothingIsSentUntilItIsFlushed() {
    connect();
    ChannelFuture write = client.channel().write(TestStream.buffer(0, 10));
    Net.turns(client.channel().eventLoop());
    assertThat(write.isDone() || server.received() > 0).isFalse();
    client.channel().flush();
    expect(server, 10);
  }

  @Test
  final void aPeerThatStopsReadingMakesTheChannelUnwritableUntilItResumes() {
    connect(child -> child.config().setAutoRead(false));
    ChannelFuture write = send(client, 0, 4 * MB);
    Net.turns(client.channel().eventLoop());
    assertThat(client.channel().isWritable() || write.isDone() || server.received() > 0).isFalse();
    assertThat(client.channel().bytesBeforeWritable()).isGreaterThan(MB);
    server.channel().config().setAutoRead(true);
    expect(server, 4 * MB);
    net.until("it is writable", () -> client.history().endsWith("active unwritable writable"));
    assertThat(client.channel().bytesBeforeUnwritable())
        .isEqualTo(WriteBufferWaterMark.DEFAULT.high() + 1);
  }

  @Test
  final void withAutoReadOffEachReadBringsOneMessageAndTheEndWaitsBehindThem() {
    connect(child ->
        child
            .config()
            .setAutoRead(false)
            .setRecvByteBufAllocator(new FixedRecvByteBufAllocator(10)));
    send(client, 0, 35).addListener(ChannelFutureListener.CLOSE);
    for (int reads = 1; server.received() < 35; reads++) {
      long before = server.received();
      server.channel().read();
      net.until("a message arrives", () -> server.received() > before);
      Net.turns(server.channel().eventLoop());
      assertThat(server.events.stream().filter("read"::equals)).hasSize(reads);
      assertThat(server.received() - before).isLessThanOrEqualTo(10);
      if (server.received() < 35) assertThat(server.channel().isActive()).isTrue();
    }
    server.channel().read();
    net.until("it ends", server::isFinished);
  }

  @Test
  final void aChosenAllocatorSuppliesBuffersOfAdaptingSize() {
    Queue<Integer> sizes = new ConcurrentLinkedQueue<>();
    var heap = new UnpooledByteBufAllocator(false);
    connect(child -> {
      child
          .config()
          .setAllocator(heap)
          .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(16, 32, 128));
      child
          .pipeline()
          .addLast(
              Handlers.onRead((ctx, data) -> {
                sizes.add(data.alloc() == heap ? data.capacity() : -1);
                ctx.fireChannelRead(data);
              }));
    });
    send(client, 0, 10_000);
    expect(server, 10_000);
    for (int i = 0; i < 5; i++) {
      send(client, 10_000 + i, 1);
      expect(server, 10_001 + i);
    }
    assertThat(sizes)
        .startsWith(32)
        .contains(128)
        .endsWith(16)
        .allMatch(size -> size >= 16 && size <= 128);
  }

  @Test
  final void halfClosureLetsTheOtherDirectionGoOn() {
    connect(child -> child.setOption(ChannelOption.ALLOW_HALF_CLOSURE, true));
    var output = (DuplexChannel) client.channel();
    output.write(TestStream.buffer(0, MB));
    output.shutdownOutput().syncUninterruptibly();
    assertThat(send(client, MB, 1).awaitUninterruptibly().cause())
        .isInstanceOf(ClosedChannelException.class)
        .hasMessageContaining("output");
    net.until(
        "the input ends",
        () ->
            server
                .history()
                .endsWith("complete ChannelInputShutdownEvent ChannelInputShutdownReadComplete"));
    assertThat(server.received()).isEqualTo(MB);
    assertThat(
            output.isOutputShutdown()
                && output.isActive()
                && ((DuplexChannel) server.channel()).isInputShutdown())
        .isTrue();
    send(server, 0, MB).addListener(ChannelFutureListener.CLOSE);
    net.until("the client finishes", client::isFinished);
    assertThat(client.received()).isEqualTo(MB);
    assertThat(client.events).contains("ChannelOutputShutdownEvent");
  }

  @Test
  final void shuttingDownTheInputDiscardsItAndKeepsTheOutput() {
    connect(child -> child.setOption(ChannelOption.ALLOW_HALF_CLOSURE, true));
    ((DuplexChannel) server.channel()).shutdownInput().syncUninterruptibly();
    send(client, 0, MB).syncUninterruptibly();
    send(server, 0, 5);
    expect(client, 5);
    assertThat(server.history()).doesNotContain("read ").contains("ChannelInputShutdownEvent");
  }

  @Test
  final void aResetIsAnExceptionAndThenAClose() {
    connect();
    client.channel().setOption(ChannelOption.SO_LINGER, 0);
    client.channel().close();
    net.until("the server finishes", server::isFinished);
    assertThat(server.history())
        .endsWith("active complete exception inactive unregistered removed");
    assertThat(server.failures)
        .singleElement()
        .isInstanceOf(SocketException.class)
        .asString()
        .contains("reset");
  }

  @Test
  final void aChannelMovesBetweenLoopsInTheMiddleOfATransfer() {
    connect();
    send(client, 0, 8 * MB);
    send(server, 0, 8 * MB);
    List<EventExecutor> loops = new ArrayList<>();
    serverLoops.forEach(loops::add);
    for (int move = 0; move < 10; move++) {
      server.channel().deregister().syncUninterruptibly();
      assertThat(server.channel().isRegistered()).isFalse();
      var target = (EventLoop) loops.get(move % 2);
      target.register(server.channel()).syncUninterruptibly();
      assertThat((Object) server.channel().eventLoop()).isSameAs(target);
    }
    expect(server, 8 * MB);
    expect(client, 8 * MB);
    assertThat(server.events)
        .containsOnlyOnce("active", "added")
        .noneMatch(event -> event.contains("wrong thread"));
    assertThat(Collections.frequency(server.events, "registered")).isEqualTo(11);
  }

  @Test
  final void aListenersHandlerCanRefuseAndAutoReadPausesAccepting() {
    var offered = new AtomicInteger();
    var served = new AtomicInteger();
    EventLoopGroup loop = net.loop();
    Channel gate =
        new ServerBootstrap()
            .group(loop)
            .handler(
                new ChannelInboundHandlerAdapter() {
                  @Override
                  public void channelRead(ChannelHandlerContext ctx, Object child) {
                    if (offered.incrementAndGet() > 1) {
                      ctx.fireChannelRead(child);
                      return;
                    }
                    ctx.channel().config().setAutoRead(false);
                    ((Channel) child).close();
                  }
                })
            .childHandler(_ -> served.incrementAndGet())
            .bind(net.anyPort())
            .syncUninterruptibly()
            .channel();
    net.connect(loop, gate.localAddress(), _ -> {}).closeFuture().syncUninterruptibly();
    for (int i = 0; i < 5; i++) net.connect(loop, gate.localAddress(), _ -> {});
    Net.turns(loop);
    assertThat(offered).hasValue(1);
    gate.config().setAutoRead(true);
    net.until("the rest are served", () -> served.get() == 5);
  }

  @Test
  final void aTakenPortAndARefusedConnectionNameTheAddressAndAClosedPortIsFreeAtOnce() {
    EventLoopGroup loop = net.loop();
    Channel first = net.listen(loop, _ -> {});
    SocketAddress address = first.localAddress();
    ServerBootstrap second = new ServerBootstrap().group(net.loop()).childHandler(_ -> {});
    ChannelFuture taken = second.bind(address).awaitUninterruptibly();
    assertThat(taken.cause())
        .isInstanceOf(BindException.class)
        .hasMessageContaining(address.toString());
    taken.channel().closeFuture().syncUninterruptibly();

    first.close().syncUninterruptibly();
    for (int i = 0; i < 20; i++)
      second.bind(address).syncUninterruptibly().channel().close().syncUninterruptibly();

    ChannelFuture refused =
        new Bootstrap().group(loop).handler(client).connect(address).awaitUninterruptibly();
    assertThat(refused.cause())
        .isInstanceOf(ConnectException.class)
        .hasMessageContainingAll("refused", address.toString());
    net.until("it finishes", client::isFinished);
    assertThat(client.history()).isEqualTo("added registered unregistered removed");
  }
}
