package io.eddy.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.channel.unix.SegmentedDatagramPacket;
import io.eddy.channel.unix.UnixChannelOption;
import io.eddy.testkit.TestStream;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Programs that use what only Linux has run unchanged in a simulation. */
class KernelFeaturesTest {
  private static Channel opened(SimNet net, ChannelFuture opening) {
    net.until("it is open", opening::isSuccess);
    return opening.channel();
  }

  @Test
  void aServerWithAListenerPerLoopUsesEveryLoop() throws Exception {
    try (var net = new SimNet(1)) {
      List<Channel> children = new ArrayList<>();
      var server = new ServerBootstrap().group(net.group(builder -> builder.loops(3)));
      server.listenerPerLoop(true).childHandler(children::add);
      Channel listener = opened(net, server.bind(net.anyPort()));
      var client = new Bootstrap().group(net.loop()).handler(_ -> {});
      for (int i = 0; i < 3; i++) client.connect(listener.localAddress());
      net.until("all are accepted", () -> children.size() == 3);
      assertThat(children).map(Channel::eventLoop).doesNotHaveDuplicates();
    }
  }

  @Test
  void aSegmentedPacketArrivesAsItsDatagrams() throws Exception {
    try (var net = new SimNet(1)) {
      List<Integer> sizes = new ArrayList<>();
      var udp = new Bootstrap().group(net.loop()).channel(NioDatagramChannel.class);
      udp.option(UnixChannelOption.UDP_GRO, true);
      udp.handler(
          new SimpleChannelInboundHandler<DatagramPacket>() {
            @Override
            protected void channelRead0(ChannelHandlerContext ctx, DatagramPacket packet) {
              sizes.add(packet.content().readableBytes());
            }
          });
      Channel channel = opened(net, udp.bind(net.anyPort()));
      var self = (InetSocketAddress) channel.localAddress();
      channel.writeAndFlush(new SegmentedDatagramPacket(TestStream.buffer(0, 2500), 1000, self));
      net.until("all arrive", () -> sizes.size() == 3);
      assertThat(sizes).containsExactlyInAnyOrder(1000, 1000, 500);
    }
  }
}
