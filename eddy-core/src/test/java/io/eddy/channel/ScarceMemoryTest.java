package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import java.lang.ref.Reference;
import java.net.DatagramSocket;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A group serves however little direct memory there is, and spares the JDK's collector. */
class ScarceMemoryTest extends OnEveryDriver {
  @ParameterizedTest
  @CsvSource({"32m, 0, 64, 0", "3m, 0, 16, 0", "1m, 0, 16, 1", "0, 0, 2, 1", "16m, 16777216, 2, 1"})
  void aGroupServes(String limit, String usedUp, String loops, int mostCollections)
      throws Exception {
    ChildJvm child =
        ChildJvm.run(
            Server.class,
            List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-Xmx128m",
                "-XX:MaxDirectMemorySize=" + limit,
                "-XX:TieredStopAtLevel=1",
                "-Xlog:gc"),
            transport.name(),
            usedUp,
            loops);
    assertThat(child.output()).contains("served").doesNotContain("Error");
    // The pool takes a trivial amount before it asks how much is left.
    assertThat(child.output().lines().filter(line -> line.contains("System.gc()")))
        .hasSizeLessThanOrEqualTo(mostCollections);
    assertThat(child.exitCode()).isZero();
  }

  static final class Server {
    public static void main(String[] arguments) throws Exception {
      int usedUp = Integer.parseInt(arguments[1]);
      int loops = Integer.parseInt(arguments[2]);
      ByteBuffer hoard = ByteBuffer.allocateDirect(usedUp);
      try (var net = new Net(Transport.valueOf(arguments[0]))) {
        EventLoopGroup group = net.group(builder -> builder.loops(loops));
        SocketAddress address = net.serve(group, ch -> ch.pipeline().addLast(Handlers.echo()));
        for (int i = 0; i < loops; i++) {
          var peer = net.dial(address);
          for (int size : new int[] {1, 3000, 50_000, 50_000}) peer.roundTrip(size);
        }
        echoDatagram(net, group);
      } finally {
        Reference.reachabilityFence(hoard);
      }
      System.out.println("served");
    }

    private static void echoDatagram(Net net, EventLoopGroup group) throws Exception {
      var echo =
          new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext ctx, Object message) {
              var packet = (DatagramPacket) message;
              ctx.writeAndFlush(new DatagramPacket(packet.content(), packet.sender()));
            }
          };
      Channel channel =
          new Bootstrap()
              .group(group)
              .channel(NioDatagramChannel.class)
              .handler(echo)
              .bind(net.anyPort())
              .sync()
              .channel();
      try (var socket = new DatagramSocket(net.anyPort())) {
        socket.setSoTimeout(30_000);
        socket.send(new java.net.DatagramPacket(new byte[] {7}, 1, channel.localAddress()));
        var reply = new java.net.DatagramPacket(new byte[1], 1);
        socket.receive(reply);
        assertThat(reply.getData()).containsExactly(7);
      }
    }
  }
}
