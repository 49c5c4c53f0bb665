package io.eddy.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.group.ChannelGroup;
import io.eddy.channel.group.DefaultChannelGroup;
import io.eddy.handler.codec.LineBasedFrameDecoder;
import io.eddy.handler.codec.string.StringDecoder;
import io.eddy.handler.codec.string.StringEncoder;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.handler.ssl.SslHandshakeCompletionEvent;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import java.net.SocketAddress;
import java.util.concurrent.atomic.AtomicInteger;

/** A chat room over TLS: each line that a guest sends goes to all the others. */
public final class SecureChatServer {
  private SecureChatServer() {}

  public static void main(String[] arguments) throws Exception {
    var keys = new SelfSignedCertificate("localhost", "EC", 256);
    SslContext tls = SslContextBuilder.forServer(keys.certificate(), keys.privateKey()).build();
    System.out.println(
        "Join with: openssl s_client -quiet -CAfile " + keys.certificate() + " localhost:PORT");
    Launch.serve(group -> start(group, tls, Launch.address(arguments, 0, 8992)));
  }

  static ChannelFuture start(EventLoopGroup group, SslContext tls, SocketAddress address) {
    ChannelGroup room = new DefaultChannelGroup(group.next());
    var arrivals = new AtomicInteger();
    return new ServerBootstrap()
        .group(group)
        .childHandler(channel ->
            channel
                .pipeline()
                .addLast(
                    tls.newHandler(channel.alloc()),
                    new LineBasedFrameDecoder(8192),
                    new StringDecoder(UTF_8),
                    new StringEncoder(UTF_8),
                    new Guest(room, "guest " + arrivals.incrementAndGet())))
        .bind(address);
  }

  private static final class Guest extends SimpleChannelInboundHandler<String> {
    private final ChannelGroup room;
    private final String name;

    Guest(ChannelGroup room, String name) {
      this.room = room;
      this.name = name;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
      if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess()) {
        room.add(ctx.channel());
        ctx.writeAndFlush("Welcome, " + name + ".\n");
      }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, String line) {
      // Control characters would reach the other guests' terminals.
      String text = line.replaceAll("\\p{Cc}", " ");
      room.writeAndFlush(name + ": " + text + "\n", other -> other != ctx.channel());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      System.err.println(name + " is dropped: " + cause.getMessage());
      ctx.close();
    }
  }
}
