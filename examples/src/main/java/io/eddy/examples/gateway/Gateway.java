package io.eddy.examples.gateway;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.group.ChannelGroup;
import io.eddy.channel.group.DefaultChannelGroup;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http2.Http2FrameCodecBuilder;
import io.eddy.handler.codec.http2.Http2MultiplexHandler;
import io.eddy.handler.codec.http2.Http2Settings;
import io.eddy.handler.codec.http2.Http2StreamFrameToHttpObjectCodec;
import io.eddy.handler.ssl.ApplicationProtocolConfig;
import io.eddy.handler.ssl.ApplicationProtocolNames;
import io.eddy.handler.ssl.ApplicationProtocolNegotiationHandler;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import io.eddy.handler.timeout.IdleStateHandler;
import java.io.File;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.cert.CertificateException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Takes HTTPS from clients and passes it to one plain HTTP server. SIGTERM drains it. */
public final class Gateway {
  static final ApplicationProtocolConfig ALPN =
      new ApplicationProtocolConfig(
          ApplicationProtocolConfig.Protocol.ALPN,
          ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
          ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
          ApplicationProtocolNames.HTTP_2,
          ApplicationProtocolNames.HTTP_1_1);

  /** So that one connection cannot take a whole pool. */
  private static final int MAX_STREAMS = 100;

  private final EventLoopGroup group;
  private final SslContext tls;
  private final InetSocketAddress upstream;
  private final Limits limits;
  private final Map<EventLoop, Upstream> pools = new ConcurrentHashMap<>();
  private final ChannelGroup clients;
  private final Channel listener;
  private volatile boolean draining;

  /** Starts to listen, and takes over the group. */
  Gateway(
      EventLoopGroup group,
      SslContext tls,
      InetSocketAddress address,
      InetSocketAddress upstream,
      Limits limits) {
    this.group = group;
    this.tls = tls;
    this.upstream = upstream;
    this.limits = limits;
    clients = new DefaultChannelGroup(group.next());
    listener =
        new ServerBootstrap()
            .group(group)
            .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true) // It may still want its answers.
            .childOption(ChannelOption.SO_KEEPALIVE, true) // A quiet WebSocket has no deadline.
            .childHandler(this::welcome)
            .bind(address)
            .syncUninterruptibly()
            .channel();
  }

  public static void main(String[] arguments) throws Exception {
    if (arguments.length == 3 || arguments.length > 4) {
      System.err.println("Usage: Gateway [[HOST:]PORT [[UPSTREAM_HOST:]PORT [chain.pem key.pem]]]");
      System.exit(2);
    }
    InetSocketAddress address = address(arguments.length > 0 ? arguments[0] : "8443");
    InetSocketAddress upstream = address(arguments.length > 1 ? arguments[1] : "8080");
    SslContext tls = keys(arguments).applicationProtocolConfig(ALPN).build();
    try (EventLoopGroup group = EventLoopGroup.create()) {
      var gateway = new Gateway(group, tls, address, upstream, Limits.DEFAULT);
      Runtime.getRuntime().addShutdownHook(new Thread(gateway::drain));
      System.out.println("Listening on " + gateway.address());
      group.terminationFuture().sync();
    }
  }

  private static InetSocketAddress address(String text) {
    URI uri = URI.create("//" + (text.contains(":") ? text : "127.0.0.1:" + text));
    if (uri.getPort() < 0) throw new IllegalArgumentException(text + " is not PORT or HOST:PORT");
    return new InetSocketAddress(uri.getHost(), uri.getPort());
  }

  private static SslContextBuilder keys(String[] arguments) throws CertificateException {
    if (arguments.length == 4)
      return SslContextBuilder.forServer(new File(arguments[2]), new File(arguments[3]));
    var own = new SelfSignedCertificate("localhost", "EC", 256);
    System.out.println("Clients must trust " + own.certificate());
    return SslContextBuilder.forServer(own.key(), own.cert());
  }

  InetSocketAddress address() {
    return (InetSocketAddress) requireNonNull(listener.localAddress());
  }

  private void welcome(Channel client) {
    client.pipeline().addLast("tls", tls.newHandler(client.alloc())).addLast(new Negotiation());
    clients.add(client);
    if (draining) client.close(); // It was accepted just before the listener closed.
  }

  private final class Negotiation extends ApplicationProtocolNegotiationHandler {
    Negotiation() {
      super(ApplicationProtocolNames.HTTP_1_1);
    }

    @Override
    protected void configurePipeline(ChannelHandlerContext ctx, String protocol) {
      if (protocol.equals(ApplicationProtocolNames.HTTP_2)) serveStreams(ctx.channel());
      else serveRequests(ctx.channel(), new HttpServerCodec());
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
      if (event == ClientConnection.DRAIN) ctx.close();
      else super.userEventTriggered(ctx, event);
    }

    @Override
    protected void handshakeFailure(ChannelHandlerContext ctx, Throwable cause) {
      exceptionCaught(ctx, cause);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      ClientConnection.logClosing(ctx.channel(), cause);
      ctx.close();
    }
  }

  private void serveStreams(Channel client) {
    client.setOption(ChannelOption.ALLOW_HALF_CLOSURE, false);
    var connection = new Http2Client(client, limits.idle());
    client
        .pipeline()
        .addLast(
            Http2FrameCodecBuilder.forServer()
                .initialSettings(Http2Settings.defaultSettings().maxConcurrentStreams(MAX_STREAMS))
                .gracefulShutdownTimeoutMillis(limits.drain().toMillis())
                .build(),
            new Http2MultiplexHandler(
                ChannelInitializer.of(stream -> {
                  connection.watch(stream);
                  clients.add(stream);
                  serveRequests(
                      stream, new Http2StreamFrameToHttpObjectCodec(true), new StreamAsHttp1());
                })),
            connection);
  }

  private void serveRequests(Channel client, ChannelHandler... codec) {
    Upstream pool =
        pools.computeIfAbsent(client.eventLoop(), loop -> new Upstream(loop, upstream, limits));
    client
        .pipeline()
        .addLast(codec)
        .addLast(
            // Behind the codec, so that a head which trickles in does not count as activity.
            new IdleStateHandler(true, 0, 0, limits.idle().toMillis(), MILLISECONDS),
            new ClientConnection(client, pool));
  }

  /** Stops accepting, lets the requests under way finish within the limit, and ends the group. */
  void drain() {
    long deadline = System.nanoTime() + limits.drain().toNanos();
    draining = true;
    listener.close().awaitUninterruptibly();
    clients.forEach(client -> client.pipeline().fireUserEventTriggered(ClientConnection.DRAIN));
    clients.newCloseFuture().awaitUninterruptibly(deadline - System.nanoTime(), NANOSECONDS);
    // Clients go first, or closing the upstream could pass for the end of a body.
    clients.close();
    long left = Math.max(0, deadline - System.nanoTime());
    group.shutdownGracefully(0, left, NANOSECONDS).awaitUninterruptibly();
  }
}
