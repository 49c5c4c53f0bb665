package io.eddy.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ConnectTimeoutException;
import io.eddy.channel.DefaultSelectStrategyFactory;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.IoHandlerFactory;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.channel.Transport;
import io.eddy.channel.epoll.Epoll;
import io.eddy.channel.epoll.EpollEventLoopGroup;
import io.eddy.channel.epoll.EpollIoHandler;
import io.eddy.channel.epoll.EpollServerSocketChannel;
import io.eddy.channel.epoll.EpollSocketChannel;
import io.eddy.channel.nio.NioIoHandler;
import io.eddy.channel.socket.nio.NioServerSocketChannel;
import io.eddy.channel.socket.nio.NioSocketChannel;
import io.eddy.channel.uring.IoUringIoHandler;
import io.eddy.channel.uring.IoUringServerSocketChannel;
import io.eddy.channel.uring.IoUringSocketChannel;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Peer;
import io.eddy.util.AttributeKey;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BootstrapTest extends OnEveryDriver {
  private static final AttributeKey<String> NAME = AttributeKey.valueOf("name");

  private ServerBootstrap echoServer() {
    return new ServerBootstrap()
        .group(net.loop())
        .childHandler(child -> child.pipeline().addLast(Handlers.echo()));
  }

  private Bootstrap client() {
    return new Bootstrap().group(net.loop()).handler(_ -> {});
  }

  @Test
  void aMissingOrRepeatedSettingIsNamed() {
    assertThatThrownBy(() -> new ServerBootstrap().bind(net.anyPort()))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("group");
    assertThatThrownBy(() -> new ServerBootstrap().group(net.loop()).bind(net.anyPort()))
        .hasMessageContaining("childHandler");
    assertThatThrownBy(() -> echoServer().bind()).hasMessageContaining("localAddress");
    assertThatThrownBy(() -> client().connect()).hasMessageContaining("remoteAddress");
    assertThatThrownBy(() -> new Bootstrap().group(net.loop()).connect(net.anyPort()))
        .hasMessageContaining("handler");
    assertThatThrownBy(
            () -> client().channel(NioSocketChannel.class).channelFactory(NioSocketChannel::new))
        .hasMessageContaining("channelFactory");
    assertThatThrownBy(() -> client().channel(Channel.class)).hasMessageContaining("constructor");
    assertThat(echoServer().option(ChannelOption.SO_BACKLOG, -1).bind(net.anyPort()).cause())
        .hasMessageContaining("SO_BACKLOG");
  }

  @Test
  void groupsThatCannotShareSocketsAreRefusedAndOthersWork() throws Exception {
    Net.require(Epoll.isAvailable(), "epoll");
    var server =
        new ServerBootstrap()
            .group(net.loop(), net.own(new EpollEventLoopGroup(1)))
            .childHandler(child -> child.pipeline().addLast(Handlers.echo()));
    if (transport == Transport.NIO)
      assertThatThrownBy(() -> server.bind(net.anyPort())).hasMessageContaining("same transport");
    else net.dial(server.bind(net.anyPort()).sync().channel().localAddress()).roundTrip(10);
  }

  @Test
  void everyChannelClassWorksOnEveryLoop() throws Exception {
    for (var type :
        List.of(
            NioServerSocketChannel.class,
            EpollServerSocketChannel.class,
            IoUringServerSocketChannel.class)) {
      SocketAddress server =
          echoServer().channel(type).bind(net.anyPort()).sync().channel().localAddress();
      net.dial(server).roundTrip(10);
      for (var clientType :
          List.of(NioSocketChannel.class, EpollSocketChannel.class, IoUringSocketChannel.class)) {
        assertThat(client().channel(clientType).connect(server).sync().channel())
            .isInstanceOf(clientType)
            .matches(Channel::isActive);
      }
    }
  }

  @Test
  void settingsReachTheRightChannelsAndClonesAreIndependent() throws Exception {
    var seen = new CompletableFuture<List<Object>>();
    ServerBootstrap original =
        new ServerBootstrap()
            .group(net.loop())
            .attr(NAME, "listener")
            .childAttr(NAME, "child")
            .option(ChannelOption.SO_BACKLOG, 7)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childHandler(child ->
                seen.complete(
                    List.of(
                        child.attr(NAME).get(),
                        child.getOption(ChannelOption.SO_KEEPALIVE),
                        child.getOption(ChannelOption.TCP_NODELAY))));
    original.clone().childAttr(NAME, "other").option(ChannelOption.SO_BACKLOG, null);
    Channel listener = original.bind(net.anyPort()).sync().channel();
    net.dial(listener.localAddress());
    assertThat(seen.get()).containsExactly("child", true, true);
    assertThat(listener.attr(NAME).get()).isEqualTo("listener");
    assertThat(listener.getOption(ChannelOption.SO_BACKLOG)).isEqualTo(7);
  }

  @Test
  void aConnectTimesOutOrIsCancelled() throws Exception {
    try (var full = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Bootstrap client =
          client()
              .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 100)
              .remoteAddress(full.getLocalSocketAddress());
      ChannelFuture attempt = client.connect().await();
      for (int i = 0; i < 10 && attempt.isSuccess(); i++) attempt = client.connect().await();
      assertThat(attempt.cause())
          .isInstanceOf(ConnectTimeoutException.class)
          .hasMessageContaining(":" + full.getLocalPort());
      attempt.channel().closeFuture().sync();

      ChannelFuture cancelled = client.option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0).connect();
      Net.turns(cancelled.channel().eventLoop());
      assertThat(cancelled.cancel(false)).isTrue();
      cancelled.channel().closeFuture().sync();
    }
  }

  @Test
  void namesAreResolvedOffTheLoopAndEachAddressIsTried(@TempDir Path folder) throws Exception {
    Path hosts =
        Files.writeString(
            folder.resolve("hosts"),
            "127.0.0.2 service.test\n127.0.0.3 service.test\n127.0.0.1 service.test\n");
    ChildJvm child =
        ChildJvm.run(
            Resolving.class,
            List.of("--enable-native-access=ALL-UNNAMED", "-Djdk.net.hosts.file=" + hosts),
            transport.name());
    assertThat(child.output())
        .contains(
            "connected to service.test/127.0.0.1",
            "keep-alive true",
            "looked up on eddy-resolver",
            "UnknownHostException",
            "absent.test");
  }

  static final class Resolving {
    public static void main(String[] arguments) throws Exception {
      try (var net = new Net(Transport.valueOf(arguments[0]))) {
        int port = ((InetSocketAddress) net.serve(net.loop(), _ -> {})).getPort();
        Bootstrap client =
            new Bootstrap()
                .group(net.loop())
                .option(ChannelOption.SO_KEEPALIVE, true)
                .handler(_ -> {});
        Channel channel = client.connect("service.test", port).sync().channel();
        System.out.println(
            "connected to "
                + channel.remoteAddress()
                + ", keep-alive "
                + channel.getOption(ChannelOption.SO_KEEPALIVE));
        Throwable unknown = client.connect("absent.test", port).await().cause();
        boolean onLoop =
            Arrays.stream(unknown.getStackTrace())
                .anyMatch(frame -> frame.getClassName().contains("Reactor"));
        System.out.println(unknown + (onLoop ? "" : " looked up on eddy-resolver"));
      }
    }
  }

  @Test
  void aChildThatCannotBeRegisteredOrInitializedIsClosed() throws Exception {
    EventLoopGroup ended = net.loop();
    ended.close();
    for (EventLoopGroup workers : List.of(ended, net.loop())) {
      Channel listener =
          new ServerBootstrap()
              .group(net.loop(), workers)
              .childHandler(_ -> {
                throw new IOException("planted");
              })
              .bind(net.anyPort())
              .sync()
              .channel();
      assertThat(net.dial(listener.localAddress()).receiveToEnd()).isZero();
    }
    Await.until("it is logged", () -> logs.has("planted"));
  }

  @Test
  void theSizedFactoriesGiveWorkingLoops() throws Exception {
    IoHandlerFactory factory =
        switch (transport) {
          case EPOLL -> EpollIoHandler.newFactory(0, DefaultSelectStrategyFactory.INSTANCE);
          case IO_URING -> IoUringIoHandler.newFactory(256);
          default -> NioIoHandler.newFactory();
        };
    var group = net.own(new MultiThreadIoEventLoopGroup(1, factory));
    Peer peer = net.wire(group, channel -> channel.pipeline().addLast(Handlers.echo())).peer();
    peer.send(100);
    assertThat(peer.receive(100)).isEqualTo(100);
  }

  @Test
  void aChildGroupMayBeEmptyUntilItIsNeeded() throws Exception {
    var loop = net.loop();
    var workers =
        (EventLoopGroup)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {EventLoopGroup.class},
                (_, method, arguments) ->
                    method.getName().equals("iterator")
                        ? Collections.emptyIterator()
                        : method.invoke(loop, arguments));
    var accepted = new CompletableFuture<Channel>();
    Channel listener =
        new ServerBootstrap()
            .group(loop, workers)
            .childHandler(accepted::complete)
            .bind(net.anyPort())
            .sync()
            .channel();
    net.dial(listener.localAddress());
    assertThat(accepted.get().isRegistered()).isTrue();
  }
}
