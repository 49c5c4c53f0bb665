package io.eddy.benchmarks.scale;

import static java.util.Objects.requireNonNull;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.Transport;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.channel.unix.SegmentedDatagramPacket;
import io.eddy.channel.unix.UnixChannelOption;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The cost of a datagram from one loop to another, with and without the kernel's offloads. */
public final class UdpOffload {
  private static final int SIZE = 1200;

  /** Each burst is acknowledged before the next, so that none is dropped. */
  private static final int BURST = 48;

  private UdpOffload() {}

  public static void main(String[] args) throws Exception {
    for (Transport transport : List.of(Transport.IO_URING, Transport.EPOLL)) {
      try (var group = EventLoopGroup.builder().transport(transport).loops(2).build()) {
        new Variants()
            .add("a packet for each", bursts(group, false, false))
            .add("segmented", bursts(group, true, false))
            .add("segmented, and UDP_GRO", bursts(group, true, true))
            .compare(transport + ": CPU of both loops for each datagram (ns)");
      }
    }
  }

  private static Callable<Double> bursts(EventLoopGroup group, boolean segmented, boolean offload)
      throws InterruptedException {
    var bootstrap = new Bootstrap().group(group).channel(NioDatagramChannel.class);
    bootstrap
        .option(UnixChannelOption.UDP_GRO, offload)
        .localAddress(InetAddress.getLoopbackAddress(), 0);
    Channel receiver = bootstrap.handler(new Receiver()).bind().sync().channel();
    var sender = new Sender((InetSocketAddress) requireNonNull(receiver.localAddress()), segmented);
    Channel channel = bootstrap.handler(sender).bind().sync().channel();
    return () -> {
      long before = Variants.cpuNanos(group);
      long datagrams =
          channel.eventLoop().submit(() -> sender.start(channel)).get().get(10, TimeUnit.SECONDS);
      return (double) (Variants.cpuNanos(group) - before) / datagrams;
    };
  }

  private static final class Sender extends SimpleChannelInboundHandler<DatagramPacket> {
    private final InetSocketAddress to;
    private final boolean segmented;
    private CompletableFuture<Long> finished = new CompletableFuture<>();
    private long deadline;
    private long sent;

    Sender(InetSocketAddress to, boolean segmented) {
      this.to = to;
      this.segmented = segmented;
    }

    CompletableFuture<Long> start(Channel channel) {
      finished = new CompletableFuture<>();
      deadline = System.nanoTime() + Variants.TURN.toNanos();
      sent = 0;
      send(channel);
      return finished;
    }

    private void send(Channel channel) {
      if (segmented) channel.write(new SegmentedDatagramPacket(bytes(channel, BURST), SIZE, to));
      else for (int i = 0; i < BURST; i++) channel.write(new DatagramPacket(bytes(channel, 1), to));
      channel.flush();
      sent += BURST;
    }

    private static ByteBuf bytes(Channel channel, int datagrams) {
      return channel.alloc().directBuffer(datagrams * SIZE).writerIndex(datagrams * SIZE);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, DatagramPacket acknowledgement) {
      if (System.nanoTime() < deadline) send(ctx.channel());
      else finished.complete(sent);
    }
  }

  private static final class Receiver extends SimpleChannelInboundHandler<DatagramPacket> {
    private long count;

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, DatagramPacket packet) {
      if (packet.content().readableBytes() != SIZE) throw new AssertionError(packet);
      if (++count % BURST == 0)
        ctx.writeAndFlush(
            new DatagramPacket(Unpooled.directBuffer(1).writeByte(0), packet.sender()));
    }
  }
}
