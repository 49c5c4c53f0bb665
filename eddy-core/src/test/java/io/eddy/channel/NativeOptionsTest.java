package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.epoll.EpollChannelOption;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.SocketProtocolFamily;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.channel.socket.nio.NioSocketChannel;
import io.eddy.channel.uring.IoUringChannelOption;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.NetUtil;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class NativeOptionsTest extends OnEveryDriver {
  private <T> void roundTrips(Channel channel, ChannelOption<T> option, T value) {
    boolean isNative = transport != Transport.NIO;
    assertThat(channel.config().setOption(option, value)).as(option.name()).isEqualTo(isNative);
    assertThat(channel.config().getOptions().get(option))
        .as(option.name())
        .isEqualTo(isNative ? value : null);
  }

  @Test
  void theKernelHasWhatWasSet() {
    var group = net.loop();
    Channel listener = net.listen(group, _ -> {});
    Channel client = net.connect(group, listener.localAddress(), _ -> {});
    roundTrips(listener, EpollChannelOption.TCP_FASTOPEN, 7);
    roundTrips(listener, EpollChannelOption.TCP_DEFER_ACCEPT, 1);
    roundTrips(listener, EpollChannelOption.IP_FREEBIND, true);
    roundTrips(client, EpollChannelOption.IP_BIND_ADDRESS_NO_PORT, true);
    roundTrips(client, IoUringChannelOption.TCP_NOTSENT_LOWAT, 0xFFFF_FFF0L);
    Channel udp =
        new Bootstrap()
            .group(group)
            .channel(NioDatagramChannel.class)
            .handler(new Recorder())
            .bind(net.anyPort())
            .syncUninterruptibly()
            .channel();
    roundTrips(udp, EpollChannelOption.IP_MULTICAST_ALL, false);
  }

  private Channel fastOpener(EventLoopGroup group, Recorder recorder) {
    return new Bootstrap()
        .group(group)
        .channel(NioSocketChannel.class)
        .option(ChannelOption.TCP_FASTOPEN_CONNECT, true)
        .handler(recorder)
        .register()
        .syncUninterruptibly()
        .channel();
  }

  /** Where the system allows it, the first connection fetches a cookie and later ones use it. */
  @Test
  void bytesWrittenBeforeAFastOpenArriveOnce() throws Exception {
    var group = net.loop();
    var accepted = new LinkedBlockingQueue<Recorder>();
    SocketAddress address =
        new ServerBootstrap()
            .group(group)
            .option(ChannelOption.TCP_FASTOPEN, 8)
            .childHandler(child -> {
              var recorder = new Recorder();
              child.pipeline().addLast(recorder);
              accepted.add(recorder);
            })
            .bind(net.anyPort())
            .sync()
            .channel()
            .localAddress();
    for (int size : List.of(10, 10, 100 * KB)) {
      Channel client = fastOpener(group, new Recorder());
      ChannelFuture written = client.write(TestStream.buffer(0, size));
      client.connect(address).sync();
      client.flush();
      written.sync();
      client.writeAndFlush(TestStream.buffer(size, 5)).addListener(ChannelFutureListener.CLOSE);
      Recorder server = accepted.take();
      net.until("the server sees the end", server::isFinished);
      assertThat(server.received()).isEqualTo(size + 5);
    }
  }

  @Test
  void aFastOpenWithNothingToSendHearsAServerThatSpeaksFirst() throws Exception {
    var group = net.loop();
    SocketAddress address = net.serve(group, child -> child.writeAndFlush(TestStream.buffer(0, 3)));
    var recorder = new Recorder();
    fastOpener(group, recorder).connect(address).sync();
    net.until("the greeting comes", () -> recorder.received() == 3);
  }

  @Test
  void aRefusedFastOpenFailsTheConnectAndTheWrite() throws Exception {
    var group = net.loop();
    try (var notListening = new java.net.Socket()) {
      notListening.bind(net.anyPort());
      Channel client = fastOpener(group, new Recorder());
      ChannelFuture written = client.write(TestStream.buffer(0, 10));
      assertThat(client.connect(notListening.getLocalSocketAddress()).await().cause())
          .isInstanceOf(ConnectException.class);
      assertThat(written.await().isSuccess()).isFalse();
    }
  }

  private Channel activeOnRegistration(EventLoopGroup group, Queue<InetSocketAddress> senders) {
    return new Bootstrap()
        .group(group)
        .channelFactory(() -> new NioDatagramChannel(SocketProtocolFamily.INET))
        .option(ChannelOption.DATAGRAM_CHANNEL_ACTIVE_ON_REGISTRATION, true)
        .handler(
            new SimpleChannelInboundHandler<DatagramPacket>() {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, DatagramPacket packet) {
                senders.add(packet.sender());
              }
            })
        .register()
        .syncUninterruptibly()
        .channel();
  }

  @Test
  void aUdpChannelThatIsActiveOnRegistrationCanBindLaterOrNotAtAll() throws Exception {
    var group = net.loop();
    var questions = new LinkedBlockingQueue<InetSocketAddress>();
    var answers = new LinkedBlockingQueue<InetSocketAddress>();
    Channel server = activeOnRegistration(group, questions);
    Channel client = activeOnRegistration(group, answers);
    assertThat(client.isActive()).isTrue();
    server.bind(new InetSocketAddress(NetUtil.LOCALHOST4, 0)).sync();
    client
        .writeAndFlush(
            new DatagramPacket(TestStream.buffer(0, 1), (InetSocketAddress) server.localAddress()))
        .sync();
    net.until("the question comes", () -> !questions.isEmpty());
    server.writeAndFlush(new DatagramPacket(TestStream.buffer(0, 1), questions.remove())).sync();
    net.until("the answer comes", () -> answers.contains(server.localAddress()));
  }

  @Test
  void aLimitOnOneChannelsDefaultAllocatorReachesNoOther() {
    var group = net.loop();
    Channel first = net.listen(group, _ -> {});
    Channel second = net.listen(group, _ -> {});
    first.config().<MaxMessagesRecvByteBufAllocator>getRecvByteBufAllocator().maxMessagesPerRead(1);
    assertThat(first.getOption(ChannelOption.MAX_MESSAGES_PER_READ)).isEqualTo(1);
    assertThat(
            second
                .config()
                .<MaxMessagesRecvByteBufAllocator>getRecvByteBufAllocator()
                .maxMessagesPerRead())
        .isEqualTo(16);
  }
}
