package io.eddy.benchmarks.scale;

import static java.util.Objects.requireNonNull;

import io.eddy.benchmarks.load.ClosedLoop;
import io.eddy.benchmarks.load.Shape;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.Transport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Callable;

/** The cost of a short connection to a server of two loops, by who accepts it. */
public final class Listeners {
  private Listeners() {}

  public static void main(String[] args) throws Exception {
    for (Transport transport : List.of(Transport.IO_URING, Transport.EPOLL)) {
      try (var workers = EventLoopGroup.builder().transport(transport).loops(2).build();
          var boss = EventLoopGroup.builder().transport(transport).loops(1).build()) {
        var plain = new ServerBootstrap().group(workers);
        var perLoop = plain.clone().listenerPerLoop(true);
        new Variants()
            .add("one listener", churn(plain, workers))
            .add("a boss loop", churn(new ServerBootstrap().group(boss, workers), boss, workers))
            .add("a listener per loop", churn(perLoop, workers))
            .add("the same, with a server handler", churn(perLoop.handler(new Gate()), workers))
            .compare(transport + ": CPU of the server's loops for each connection (ns)");
      }
    }
  }

  private static Callable<Double> churn(ServerBootstrap server, EventLoopGroup... loops)
      throws Exception {
    Channel listener =
        server.childHandler(new Echo()).bind(InetAddress.getLoopbackAddress(), 0).sync().channel();
    var address = (InetSocketAddress) requireNonNull(listener.localAddress());
    var load = new ClosedLoop(address, new Shape(Shape.Protocol.CHURN, 16, 64, 1));
    return () -> {
      long before = Variants.cpuNanos(loops);
      long connections = load.run(Variants.TURN).getTotalCount();
      return (double) (Variants.cpuNanos(loops) - before) / connections;
    };
  }

  private static final class Gate extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object connection) {
      ctx.fireChannelRead(connection);
    }
  }
}
