package io.netty.bridge;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.SegmentedDatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class DatagramsTest {
  @Test
  void bothNamesOfASegmentedPacketReachAChannelWithReceiveOffload() throws Exception {
    assumeTrue(Epoll.isAvailable());
    assertThat(io.netty.channel.epoll.SegmentedDatagramPacket.isSupported()).isTrue();
    var arrived = new LinkedBlockingQueue<String>();
    try (var group = new EpollEventLoopGroup(1)) {
      Channel channel =
          new Bootstrap()
              .group(group)
              .channel(EpollDatagramChannel.class)
              .option(EpollChannelOption.UDP_GRO, true)
              .option(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, 1500)
              .handler(
                  new SimpleChannelInboundHandler<DatagramPacket>() {
                    @Override
                    protected void channelRead0(ChannelHandlerContext ctx, DatagramPacket packet) {
                      arrived.add(packet.content().toString(StandardCharsets.US_ASCII));
                    }
                  })
              .bind(InetAddress.getLoopbackAddress(), 0)
              .sync()
              .channel();
      assertThat(channel.config().getOption(EpollChannelOption.UDP_GRO)).isTrue();
      var self = (InetSocketAddress) channel.localAddress();
      var text = Unpooled.copiedBuffer("onetwo3", StandardCharsets.US_ASCII);
      channel.write(new SegmentedDatagramPacket(text.copy(), 3, self));
      channel.writeAndFlush(new io.netty.channel.epoll.SegmentedDatagramPacket(text, 4, self));
      for (String expected : List.of("one", "two", "3", "onet", "wo3"))
        assertThat(arrived.poll(30, SECONDS)).isEqualTo(expected);
    }
  }
}
