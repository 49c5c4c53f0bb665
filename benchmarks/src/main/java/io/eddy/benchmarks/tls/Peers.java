package io.eddy.benchmarks.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.eddy.benchmarks.tls.Scenario.Outcome;
import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.socket.nio.NioServerSocketChannel;
import io.eddy.channel.socket.nio.NioSocketChannel;
import io.eddy.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A scenario's server and clients. The server answers a request with how the handshake went. */
final class Peers {
  private final Scenario scenario;
  private final EventLoopGroup loop;
  private final SocketAddress address;
  private boolean hasConnected;

  Peers(Scenario scenario, EventLoopGroup loop) throws InterruptedException {
    this.scenario = scenario;
    this.loop = loop;
    var server = new ServerBootstrap().group(loop).channel(NioServerSocketChannel.class);
    server.childHandler(pipeline(scenario.server(), Server::new));
    Channel listener = server.bind(InetAddress.getLoopbackAddress(), 0).sync().channel();
    address = requireNonNull(listener.localAddress());
  }

  /** Runs one connection to its close. The result fails unless it went as the scenario expects. */
  CompletableFuture<Void> connect() {
    boolean lacksSession = scenario.expected() == Outcome.RESUMED && !hasConnected;
    hasConnected = true;
    var client = new Client(lacksSession ? Outcome.FULL : scenario.expected());
    new Bootstrap()
        .group(loop)
        .channel(NioSocketChannel.class)
        .option(ChannelOption.SO_LINGER, 0) // Or TIME_WAIT would use up the ports.
        .handler(pipeline(scenario.client(), () -> client))
        .connect(address)
        .addListener(connect -> {
          if (!connect.isSuccess()) client.checked.completeExceptionally(connect.cause());
        });
    return client.checked;
  }

  private static ChannelHandler pipeline(Scenario.End end, Supplier<ChannelHandler> last) {
    return new ChannelInitializer<Channel>() {
      @Override
      protected void initChannel(Channel channel) {
        end.secure(channel);
        channel.pipeline().addLast(last.get());
      }
    };
  }

  private static final class Server extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf request) {
      SslHandler tls = requireNonNull(ctx.pipeline().get(SslHandler.class));
      boolean resumed = tls.engine().getSession().getLocalCertificates() == null;
      Outcome outcome = resumed ? Outcome.RESUMED : Outcome.FULL;
      ctx.writeAndFlush(Unpooled.copiedBuffer(outcome.name(), US_ASCII), ctx.voidPromise());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      ctx.close();
    }
  }

  private final class Client extends SimpleChannelInboundHandler<ByteBuf> {
    final CompletableFuture<Void> checked = new CompletableFuture<>();
    private final Outcome expected;

    // Both are owned by the loop.
    private Outcome outcome = Outcome.FAILED;
    private @Nullable Throwable failure;

    Client(Outcome expected) {
      this.expected = expected;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
      ctx.writeAndFlush(Unpooled.copiedBuffer("How did it go?", US_ASCII), ctx.voidPromise());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf reply) {
      // A client without TLS reads an alert here, which is no outcome's name.
      outcome = Outcome.valueOf(reply.toString(US_ASCII));
      ctx.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      if (failure == null) failure = cause;
      ctx.close();
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      if (outcome == expected) {
        checked.complete(null);
      } else {
        String message = scenario.name() + " should be " + expected + ", but was " + outcome;
        checked.completeExceptionally(new IllegalStateException(message, failure));
      }
    }
  }
}
