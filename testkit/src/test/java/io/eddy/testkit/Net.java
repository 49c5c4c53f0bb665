package io.eddy.testkit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.EventLoopGroupBuilder;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.Transport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** Loops, servers and peers on loopback, all ended when the test closes this. */
public class Net implements AutoCloseable {
  /** Small, so that the kernel cannot hide a peer that does not read. */
  public static final int SMALL_BUFFER = 64 << 10;

  /** A channel and the JDK socket at its other end. */
  public record Wire(Channel channel, Peer peer) {}

  private final Transport transport;
  private final List<EventLoopGroup> groups = new CopyOnWriteArrayList<>();
  private final List<Peer> peers = new CopyOnWriteArrayList<>();

  public Net(Transport transport) {
    require(transport.isAvailable(), transport + ": " + transport.unavailabilityCause());
    this.transport = transport;
  }

  /** Skips the test on a machine that lacks something, except in CI, where that fails it. */
  public static void require(boolean present, String what) {
    if (System.getenv("CI") != null) assertThat(present).as(what).isTrue();
    assumeTrue(present, what);
  }

  /** A group of one loop. */
  public MultiThreadIoEventLoopGroup loop() {
    return group(builder -> builder);
  }

  public MultiThreadIoEventLoopGroup group(UnaryOperator<EventLoopGroupBuilder> setup) {
    return own(setup.apply(EventLoopGroup.builder().transport(transport).loops(1)).build());
  }

  public <G extends EventLoopGroup> G own(G group) {
    groups.add(group);
    return group;
  }

  public InetSocketAddress anyPort() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  public void until(String what, BooleanSupplier condition) {
    Await.until(what, condition);
  }

  public Channel listen(EventLoopGroup group, ChannelInitializer.Setup<Channel> setup) {
    return new ServerBootstrap()
        .group(group)
        .childHandler(setup)
        .bind(anyPort())
        .syncUninterruptibly()
        .channel();
  }

  public SocketAddress serve(EventLoopGroup group, ChannelInitializer.Setup<Channel> setup) {
    return listen(group, setup).localAddress();
  }

  public Channel connect(
      EventLoopGroup group, SocketAddress address, ChannelInitializer.Setup<Channel> setup) {
    return new Bootstrap()
        .group(group)
        .handler(setup)
        .connect(address)
        .syncUninterruptibly()
        .channel();
  }

  public Peer dial(SocketAddress address) throws IOException {
    var socket = new Socket();
    Peer peer = own(socket);
    socket.setReceiveBufferSize(SMALL_BUFFER);
    socket.setSendBufferSize(SMALL_BUFFER);
    socket.connect(address, (int) Await.PATIENCE.toMillis());
    return peer;
  }

  /** A connection whose kernel buffers hold a few hundred kilobytes at most. */
  public Wire wire(EventLoopGroup group, ChannelInitializer.Setup<Channel> setup)
      throws IOException {
    try (var listener = new ServerSocket()) {
      listener.setReceiveBufferSize(SMALL_BUFFER);
      listener.bind(anyPort());
      Channel channel =
          connect(
              group,
              listener.getLocalSocketAddress(),
              fresh -> {
                fresh.setOption(ChannelOption.SO_SNDBUF, SMALL_BUFFER);
                fresh.setOption(ChannelOption.SO_RCVBUF, SMALL_BUFFER);
                setup.initChannel(fresh);
              });
      Socket socket = listener.accept();
      socket.setSendBufferSize(SMALL_BUFFER);
      return new Wire(channel, own(socket));
    }
  }

  final Peer own(Socket socket) throws IOException {
    var peer = new Peer(socket);
    peers.add(peer);
    return peer;
  }

  /** Returns once the loop has been through several whole turns. */
  public static void turns(EventLoopGroup loop) {
    for (int i = 0; i < 5; i++) loop.schedule(() -> {}, 1, MILLISECONDS).syncUninterruptibly();
  }

  @Override
  public void close() throws IOException {
    groups.forEach(EventLoopGroup::shutdownNow);
    for (Peer peer : peers) peer.close();
    for (EventLoopGroup group : groups) until("the group ends", group::isTerminated);
  }
}
