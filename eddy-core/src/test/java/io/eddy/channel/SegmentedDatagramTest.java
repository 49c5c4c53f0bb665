package io.eddy.channel;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.socket.DatagramChannel;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.channel.unix.SegmentedDatagramPacket;
import io.eddy.channel.unix.UnixChannelOption;
import io.eddy.internal.loop.Account;
import io.eddy.internal.loop.Reactor;
import io.eddy.testkit.Await;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class SegmentedDatagramTest extends OnEveryDriver {
  private final BlockingQueue<byte[]> arrived = new LinkedBlockingQueue<>();

  private DatagramChannel open() {
    return (DatagramChannel)
        new Bootstrap()
            .group(net.group(builder -> builder.writeBudget(8 * MB)))
            .channel(NioDatagramChannel.class)
            .option(ChannelOption.SO_RCVBUF, MB)
            .option(UnixChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, 1500)
            .handler(
                new SimpleChannelInboundHandler<DatagramPacket>() {
                  @Override
                  protected void channelRead0(ChannelHandlerContext ctx, DatagramPacket packet) {
                    arrived.add(ByteBufUtil.getBytes(packet.content()));
                  }
                })
            .bind(net.anyPort())
            .syncUninterruptibly()
            .channel();
  }

  private DatagramChannel openWithOffload() {
    DatagramChannel channel = open();
    assertThat(channel.config().setOption(UnixChannelOption.UDP_GRO, true))
        .isEqualTo(transport != Transport.NIO);
    return channel;
  }

  private static DatagramPacket segmented(int length, int size, InetSocketAddress to) {
    return new SegmentedDatagramPacket(TestStream.buffer(0, length), size, to);
  }

  private void expect(int length, int size) throws InterruptedException {
    int at = 0;
    do {
      assertThat(arrived.poll(Await.PATIENCE.toSeconds(), SECONDS))
          .as("at %d of %d by %d", at, length, size)
          .isEqualTo(TestStream.bytes(at, Math.min(size, length - at)));
      at += size;
    } while (at < length);
  }

  private static long held(Channel channel) {
    Account account = ((Reactor) channel.eventLoop()).account();
    channel.eventLoop().submit(account::publish).syncUninterruptibly();
    return account.budget().used();
  }

  @Test
  void aJdkSocketGetsEachSegmentAsADatagram() throws Exception {
    try (var peer = new DatagramSocket(net.anyPort())) {
      peer.setSoTimeout((int) Await.PATIENCE.toMillis());
      var to = (InetSocketAddress) peer.getLocalSocketAddress();
      open().writeAndFlush(segmented(2500, 1000, to)).sync();
      for (int i = 0; i < 3; i++) {
        var packet = new java.net.DatagramPacket(new byte[4000], 4000);
        peer.receive(packet);
        arrived.add(Arrays.copyOf(packet.getData(), packet.getLength()));
      }
      expect(2500, 1000);
    }
  }

  @Test
  void anyShapeArrivesAsTheSameDatagramsWithOrWithoutOffload() throws Exception {
    DatagramChannel sender = open();
    int[][] edges = {
      {0, 10},
      {10, 10},
      {11, 10},
      {100, 70_000},
      {64, 1},
      {65, 1},
      {150, 1},
      {65_507, 1400},
      {65_508, 1400},
      {100_000, 1400},
      {90_000, 40_000}
    };
    for (DatagramChannel receiver : List.of(open(), openWithOffload())) {
      for (int[] edge : edges) {
        sender.writeAndFlush(segmented(edge[0], edge[1], receiver.localAddress())).sync();
        expect(edge[0], edge[1]);
      }
    }
    assertThat(logs.lines()).isEmpty();
  }

  @Test
  void plainAndSegmentedPacketsOfOneFlushKeepTheirOrder() throws Exception {
    DatagramChannel sender = open();
    InetSocketAddress to = openWithOffload().localAddress();
    var random = new Random(1);
    for (int round = 0; round < 30; round++) {
      int[] sizes = random.ints(3, 1, 300).toArray();
      int[] lengths = Arrays.stream(sizes).map(size -> random.nextInt(70 * size)).toArray();
      for (int i = 0; i < sizes.length; i++) {
        sender.write(segmented(lengths[i], sizes[i], to));
        sender.write(new DatagramPacket(TestStream.buffer(0, 700), to));
      }
      sender.flush();
      for (int i = 0; i < sizes.length; i++) {
        expect(lengths[i], sizes[i]);
        expect(700, 700);
      }
    }
  }

  @Test
  void heapCompositeAndPartlyReadBuffersAreSegmentedToo() throws Exception {
    DatagramChannel sender = open();
    sender.connect(open().localAddress()).sync();
    for (ByteBuf content :
        List.of(
            Unpooled.wrappedBuffer(TestStream.bytes(0, 700)),
            Unpooled.wrappedBuffer(TestStream.buffer(0, 333), TestStream.buffer(333, 367)),
            Unpooled.directBuffer()
                .writeInt(7)
                .writeBytes(TestStream.bytes(0, 700))
                .skipBytes(4))) {
      sender.writeAndFlush(new SegmentedDatagramPacket(content, 10, null)).sync();
      expect(700, 10);
      assertThat(content.refCnt()).isZero();
    }
  }

  @Test
  void aSegmentThatFitsNoDatagramFailsOnlyItsOwnWrite() throws Exception {
    DatagramChannel sender = open();
    InetSocketAddress to = open().localAddress();
    ChannelFuture overTheLimit = sender.write(segmented(140_000, 70_000, to));
    ChannelFuture overIpv4s = sender.write(segmented(131_000, 65_520, to));
    sender.writeAndFlush(segmented(30, 10, to)).sync();
    assertThat(overTheLimit.await().cause()).hasMessageContaining("Message too long");
    assertThat(overIpv4s.await().cause()).isInstanceOf(SocketException.class);
    expect(30, 10);
  }

  @Test
  void joinedDatagramsComeOneForEachReadAndCountWhileTheyWait() throws Exception {
    assumeTrue(transport != Transport.NIO);
    DatagramChannel receiver = openWithOffload();
    receiver.config().setAutoRead(false);
    Net.turns(receiver.eventLoop());
    open().writeAndFlush(segmented(50 * 1100, 1100, receiver.localAddress())).sync();
    receiver.read();
    net.until("one comes", () -> !arrived.isEmpty());
    Net.turns(receiver.eventLoop());
    assertThat(arrived).hasSize(1);
    // Only the kernel's joining can have brought the rest along. Each has a block of 2 KiB.
    assertThat(held(receiver)).isBetween(49L * 2048, 49L * (2048 + 256));
    receiver.config().setAutoRead(true);
    expect(50 * 1100, 1100);
    assertThat(held(receiver)).isZero();
  }

  @Test
  void turningOffloadOffDoesNotMergeWhatIsWaiting() throws Exception {
    DatagramChannel receiver = openWithOffload();
    receiver.config().setAutoRead(false);
    Net.turns(receiver.eventLoop());
    open().writeAndFlush(segmented(2500, 1000, receiver.localAddress())).sync();
    receiver.config().setOption(UnixChannelOption.UDP_GRO, false);
    assertThat(receiver.getOption(UnixChannelOption.UDP_GRO)).isNotEqualTo(true);
    receiver.config().setAutoRead(true);
    expect(2500, 1000);
  }

  @Test
  void aQueuedPacketCountsItsBufferOnce() throws Exception {
    DatagramChannel sender = open();
    ByteBuf content = Unpooled.directBuffer(64 * KB).writeBytes(TestStream.bytes(0, 60_000));
    sender.write(new SegmentedDatagramPacket(content, 1000, open().localAddress()));
    assertThat(held(sender)).isBetween(64L * KB, 65L * KB);
    sender.flush();
    expect(60_000, 1000);
    net.until("it is refunded", () -> held(sender) == 0);
  }

  @Test
  void copiesKeepTheSegmentSizeWhichMustBePositive() {
    var packet = new SegmentedDatagramPacket(Unpooled.EMPTY_BUFFER, 7, net.anyPort());
    assertThat(List.of(packet.copy(), packet.duplicate(), packet.retainedDuplicate()))
        .allMatch(each -> each.segmentSize() == 7 && each.recipient().equals(net.anyPort()));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new SegmentedDatagramPacket(Unpooled.EMPTY_BUFFER, 0, net.anyPort()))
        .withMessageContaining("segmentSize");
  }

  @Test
  void aTcpChannelHasNoReceiveOffload() {
    assertThat(net.listen(net.loop(), _ -> {}).config().setOption(UnixChannelOption.UDP_GRO, true))
        .isFalse();
  }
}
