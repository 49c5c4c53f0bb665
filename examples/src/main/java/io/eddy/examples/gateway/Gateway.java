package io.eddy.examples.gateway;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.group.ChannelGroup;
import io.eddy.channel.group.DefaultChannelGroup;
import io.eddy.handler.codec.http.HttpServerCodec;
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
    SslContext tls = keys(arguments).build();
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
    Upstream pool =
        pools.computeIfAbsent(client.eventLoop(), loop -> new Upstream(loop, upstream, limits));
    client
        .pipeline()
        .addLast("tls", tls.newHandler(client.alloc()))
        .addLast(
            new HttpServerCodec(),
            // Behind the codec, so that a head which trickles in does not count as activity.
            new IdleStateHandler(true, 0, 0, limits.idle().toMillis(), MILLISECONDS),
            new ClientConnection(client, pool));
    clients.add(client);
    if (draining) client.close(); // It was accepted just before the listener closed.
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
