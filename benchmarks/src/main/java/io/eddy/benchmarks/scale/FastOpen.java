package io.eddy.benchmarks.scale;

import static java.util.Objects.requireNonNull;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.Transport;
import io.eddy.channel.epoll.Epoll;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The time from the start of a connect to the first reply, with and without TCP Fast Open. */
public final class FastOpen {
  private static final int REQUEST_SIZE = 64;

  private FastOpen() {}

  public static void main(String[] args) throws Exception {
    if (!Epoll.isTcpFastOpenServerSideAvailable())
      throw new IllegalStateException("Run this where net.ipv4.tcp_fastopen is 3");
    for (Transport transport : List.of(Transport.IO_URING, Transport.EPOLL)) {
      try (var group = EventLoopGroup.builder().transport(transport).loops(2).build()) {
        var server = new ServerBootstrap().group(group.next()).childHandler(new Echo());
        server.option(ChannelOption.TCP_FASTOPEN, 64);
        var listener = server.bind(InetAddress.getLoopbackAddress(), 0).sync().channel();
        SocketAddress address = requireNonNull(listener.localAddress());
        var plain = new Bootstrap().group(group.next()).option(ChannelOption.SO_LINGER, 0);
        var fast = plain.clone().option(ChannelOption.TCP_FASTOPEN_CONNECT, true);
        new Variants()
            .add("an ordinary handshake", () -> meanWait(plain, address))
            .add("fast open", () -> meanWait(fast, address))
            .compare(transport + ": from connect to reply (ns)");
      }
    }
  }

  private static double meanWait(Bootstrap client, SocketAddress server) throws Exception {
    long total = 0;
    int count = 0;
    for (long end = System.nanoTime() + Variants.TURN.toNanos(); System.nanoTime() < end; count++) {
      var request = new Request();
      client.handler(request).connect(server).sync();
      total += request.waited.get(10, TimeUnit.SECONDS);
    }
    return (double) total / count;
  }

  private static final class Request extends SimpleChannelInboundHandler<ByteBuf> {
    final CompletableFuture<Long> waited = new CompletableFuture<>();
    private long start;

    @Override
    public void channelRegistered(ChannelHandlerContext ctx) {
      start = System.nanoTime();
      ctx.write(ctx.alloc().buffer(REQUEST_SIZE).writeZero(REQUEST_SIZE));
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
      ctx.flush();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf reply) {
      if (reply.readableBytes() == REQUEST_SIZE) waited.complete(System.nanoTime() - start);
      else waited.completeExceptionally(new AssertionError("A wrong reply: " + reply));
      ctx.close();
    }
  }
}
