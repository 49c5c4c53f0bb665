package io.eddy.channel;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.UnpooledByteBufAllocator;
import io.eddy.channel.epoll.EpollDatagramChannel;
import io.eddy.channel.socket.DatagramChannel;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.InternetProtocolFamily;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.channel.uring.IoUringDatagramChannel;
import io.eddy.testkit.Await;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.VirtualThreadEventExecutorGroup;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.PortUnreachableException;
import java.nio.ByteBuffer;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.UnresolvedAddressException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatagramTest extends OnEveryDriver {
  private final BlockingQueue<Object> inbox = new LinkedBlockingQueue<>();

  private record Seen(InetSocketAddress sender, InetSocketAddress recipient, ByteBuffer bytes) {}

  private DatagramChannel open(ChannelHandler handler) throws InterruptedException {
    return (DatagramChannel)
        new Bootstrap()
            .group(net.loop())
            .channel(NioDatagramChannel.class)
            .option(ChannelOption.SO_RCVBUF, MB)
            .handler(handler)
            .bind(net.anyPort())
            .sync()
            .channel();
  }

  private ChannelHandler collector() {
    return new SimpleChannelInboundHandler<DatagramPacket>() {
      @Override
      protected void channelRead0(ChannelHandlerContext ctx, DatagramPacket packet) {
        inbox.add(
            new Seen(
                packet.sender(),
                packet.recipient(),
                ByteBuffer.wrap(ByteBufUtil.getBytes(packet.content()))));
      }

      @Override
      public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
        inbox.add(cause);
      }
    };
  }

  private static ChannelHandler echo() {
    return new ChannelInboundHandlerAdapter() {
      @Override
      public void channelRead(ChannelHandlerContext ctx, Object message) {
        var packet = (DatagramPacket) message;
        ctx.writeAndFlush(new DatagramPacket(packet.content(), packet.sender()));
      }
    };
  }

  private Object next() throws InterruptedException {
    return inbox.poll(Await.PATIENCE.toSeconds(), SECONDS);
  }

  private ByteBuffer nextBytes() throws InterruptedException {
    return ((Seen) next()).bytes();
  }

  private static ByteBuffer bytes(int position, int length) {
    return ByteBuffer.wrap(TestStream.bytes(position, length));
  }

  @Test
  void anEmptyDatagramOnAConnectedChannelArrivesOrFailsClearly() throws Exception {
    DatagramChannel sender = open(echo());
    sender.connect(open(collector()).localAddress()).sync();
    ChannelFuture empty = sender.writeAndFlush(TestStream.buffer(0, 0)).await();
    sender.writeAndFlush(TestStream.buffer(0, 5)).sync();
    if (transport == Transport.NIO) assertThat(empty.cause()).hasMessageContaining("empty");
    else assertThat(nextBytes()).isEqualTo(bytes(0, 0));
    assertThat(nextBytes()).isEqualTo(bytes(0, 5));
  }

  @Test
  void everySizeArrivesWholeFromAJdkSocketEvenWithASmallAllocator() throws Exception {
    DatagramChannel channel = open(collector());
    channel.config().setRecvByteBufAllocator(new FixedRecvByteBufAllocator(16));
    try (var peer = java.nio.channels.DatagramChannel.open().bind(net.anyPort())) {
      for (int size : new int[] {0, 1, 2049, 65_507}) {
        peer.send(bytes(0, size), channel.localAddress());
        assertThat(next())
            .isEqualTo(
                new Seen(
                    (InetSocketAddress) peer.getLocalAddress(),
                    channel.localAddress(),
                    bytes(0, size)));
        channel
            .writeAndFlush(
                new DatagramPacket(
                    TestStream.buffer(1, size), (InetSocketAddress) peer.getLocalAddress()))
            .sync();
        ByteBuffer reply = ByteBuffer.allocate(70_000);
        peer.receive(reply);
        assertThat(reply.flip()).isEqualTo(bytes(1, size));
      }
    }
  }

  @Test
  void aBatchKeepsItsBoundariesAndABadDatagramFailsAlone() throws Exception {
    InetSocketAddress server = open(echo()).localAddress();
    DatagramChannel client = open(collector());
    List<ChannelFuture> bad = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      client.write(new DatagramPacket(TestStream.buffer(i, i), server));
      if (i == 30) bad.add(client.write(new DatagramPacket(TestStream.buffer(0, 65_530), server)));
      if (i == 40) bad.add(client.write(new DatagramPacket(TestStream.buffer(0, MB), server)));
      if (i == 50)
        bad.add(
            client.write(
                new DatagramPacket(
                    TestStream.buffer(0, 1), InetSocketAddress.createUnresolved("name", 1))));
      if (i == 60) bad.add(client.write(TestStream.buffer(0, 1)));
    }
    client.flush();
    for (int i = 0; i < 100; i++) assertThat(nextBytes()).isEqualTo(bytes(i, i));
    assertThat(bad.subList(0, 2))
        .allSatisfy(write -> assertThat(write.await().cause()).hasMessageContaining("too long"));
    assertThat(bad.get(2).await().cause()).isInstanceOf(UnresolvedAddressException.class);
    assertThat(bad.get(3).await().cause()).isInstanceOf(NotYetConnectedException.class);
  }

  @Test
  void aWriteThatLearnsOfAClosedPortNamesIt() throws Exception {
    DatagramChannel server = open(echo());
    DatagramChannel client = open(collector());
    InetSocketAddress closed = server.localAddress();
    client.config().setAutoRead(false);
    client.connect(closed).sync();
    server.close().sync();
    Throwable failure = null;
    for (int i = 0; i < 100 && failure == null; i++)
      failure =
          client.writeAndFlush(new DatagramPacket(TestStream.buffer(0, 1), closed)).await().cause();
    assertThat(failure)
        .isInstanceOf(PortUnreachableException.class)
        .hasMessageEndingWith(closed.toString())
        .hasMessageNotContaining("null");
  }

  @Test
  void aConnectedChannelTakesBuffersSurvivesAClosedPortAndDisconnects() throws Exception {
    DatagramChannel server = open(echo());
    DatagramChannel client = open(collector());
    InetSocketAddress own = client.localAddress();
    client.connect(server.localAddress()).sync();
    client.writeAndFlush(TestStream.buffer(0, 5));
    assertThat(nextBytes()).isEqualTo(bytes(0, 5));
    assertThat(client.write(new DatagramPacket(TestStream.buffer(0, 1), own)).await().cause())
        .hasMessageContaining("is connected");
    server.close().sync();
    client.writeAndFlush(TestStream.buffer(0, 5));
    assertThat(next()).isInstanceOf(PortUnreachableException.class);
    client.disconnect().sync();
    assertThat(client.isActive() && !client.isConnected()).isTrue();
    open(echo()).writeAndFlush(new DatagramPacket(TestStream.buffer(0, 7), own));
    assertThat(nextBytes()).isEqualTo(bytes(0, 7));
  }

  @Test
  void autoReadOffHoldsDatagramsAndCloseSendsUnflushedOnes() throws Exception {
    DatagramChannel receiver = open(collector());
    receiver.eventLoop().submit(() -> receiver.config().setAutoRead(false)).sync();
    DatagramChannel sender = open(echo());
    for (int i = 0; i < 40; i++)
      sender.write(new DatagramPacket(TestStream.buffer(i, 3), receiver.localAddress()));
    sender.close().sync();
    receiver.read();
    assertThat(nextBytes()).isEqualTo(bytes(0, 3));
    Net.turns(receiver.eventLoop());
    assertThat(inbox).isEmpty();
    receiver.config().setAutoRead(true);
    for (int i = 1; i < 40; i++) assertThat(nextBytes()).isEqualTo(bytes(i, 3));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void multicastOnLoopbackReachesMembersOnly(boolean onlyIpv4) throws Exception {
    NetworkInterface loopback = NetworkInterface.getByInetAddress(InetAddress.getLoopbackAddress());
    InetAddress group = InetAddress.ofLiteral("239.255.77.77");
    var member =
        (DatagramChannel)
            new Bootstrap()
                .group(net.loop())
                .channelFactory(
                    () -> new EpollDatagramChannel(onlyIpv4 ? InternetProtocolFamily.IPv4 : null))
                .option(ChannelOption.IP_MULTICAST_IF, loopback)
                .handler(collector())
                .bind(0)
                .sync()
                .channel();
    DatagramChannel sender = open(echo());
    sender.config().setNetworkInterface(loopback).setTimeToLive(0).setLoopbackModeDisabled(false);
    assertThat(
            List.of(
                sender.config().getNetworkInterface(),
                sender.config().getTimeToLive(),
                sender.config().isLoopbackModeDisabled()))
        .containsExactly(loopback, 0, false);
    int port = member.localAddress().getPort();
    InetAddress self = InetAddress.getLoopbackAddress();
    Callable<Boolean> hearsGroup =
        () -> {
          sender.write(
              new DatagramPacket(TestStream.buffer(0, 1), new InetSocketAddress(group, port)));
          sender.writeAndFlush(
              new DatagramPacket(TestStream.buffer(0, 2), new InetSocketAddress(self, port)));
          return nextBytes().remaining() == 1 && nextBytes().remaining() == 2;
        };
    assertThat(hearsGroup.call()).isFalse();
    member.joinGroup(group).sync();
    assertThat(hearsGroup.call()).isTrue();
    member.block(group, self).sync();
    assertThat(hearsGroup.call()).isFalse();
    member.leaveGroup(group).sync();
    member.joinGroup(group, loopback, self).sync();
    assertThat(hearsGroup.call()).isTrue();
    member.leaveGroup(group, loopback, self).sync();
    assertThat(hearsGroup.call()).isFalse();
  }

  @Test
  void unflushedDatagramsAreSentOnceMemoryIsShort() throws Exception {
    Channel channel =
        new Bootstrap()
            .group(net.group(builder -> builder.writeBudget(MB)))
            .channel(IoUringDatagramChannel.class)
            .handler(_ -> {})
            .connect(open(new ChannelInboundHandlerAdapter()).localAddress())
            .sync()
            .channel();
    ChannelFuture first = channel.write(TestStream.buffer(0, KB));
    for (int i = 0; i < 4000; i++) channel.write(TestStream.buffer(0, KB));
    first.sync();
    assertThat(channel.isOpen()).isTrue();
  }

  @Test
  void writesThatWaitForAnOffloadedEncoderCountAgainstWritability() throws Exception {
    var gate = new CountDownLatch(1);
    DatagramChannel channel = open(collector());
    try (var encoders = new VirtualThreadEventExecutorGroup()) {
      channel
          .pipeline()
          .addLast(
              encoders,
              new ChannelOutboundHandlerAdapter() {
                @Override
                public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
                    throws InterruptedException {
                  gate.await();
                  promise.setSuccess();
                }
              });
      channel.write(new byte[1]); // The encoder takes this one, and the next waits.
      channel.eventLoop().submit(() -> channel.write(new byte[100 * KB])).sync();
      boolean writable = channel.isWritable();
      gate.countDown();
      assertThat(writable).isFalse();
      Await.until("it is writable again", channel::isWritable);
    }
  }

  @Test
  void anAllocatorThatFailsCostsOneDatagramAndTellsTheHandlers() throws Exception {
    var failure = new OutOfMemoryError("on purpose");
    var calls = new AtomicInteger();
    InvocationHandler failsOnce =
        (_, method, arguments) -> {
          if (method.getName().equals("ioBuffer") && calls.getAndIncrement() == 0) throw failure;
          return method.invoke(UnpooledByteBufAllocator.DEFAULT, arguments);
        };
    DatagramChannel channel = open(collector());
    channel.config().setAutoRead(false);
    channel.setOption(
        ChannelOption.ALLOCATOR,
        (ByteBufAllocator)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ByteBufAllocator.class}, failsOnce));
    Net.turns(channel.eventLoop());
    try (var peer = java.nio.channels.DatagramChannel.open().bind(net.anyPort())) {
      for (int size = 1; size <= 3; size++) peer.send(bytes(0, size), channel.localAddress());
    }
    channel.config().setAutoRead(true);
    assertThat(next()).isSameAs(failure);
    for (int size = 2; size <= 3; size++) assertThat(nextBytes()).isEqualTo(bytes(0, size));
  }
}
