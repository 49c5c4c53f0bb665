package io.eddy.channel;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.channel.socket.SocketChannel;
import io.eddy.channel.unix.UnixChannelOption;
import io.eddy.internal.memory.BlockPool;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Peer;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What only a real kernel, or a peer that is not Eddy, can show. */
class SocketTest extends OnEveryDriver {
  @Test
  void ipv6WorksAndTheWildcardTakesBothStacks() throws Exception {
    Net.require(NetworkInterface.getByInetAddress(InetAddress.ofLiteral("::1")) != null, "IPv6");
    BlockingQueue<Channel> accepted = new LinkedBlockingQueue<>();
    Channel listener =
        new ServerBootstrap()
            .group(net.loop())
            .childHandler(
                child -> accepted.add(child.pipeline().addLast(Handlers.echo()).channel()))
            .bind(0)
            .sync()
            .channel();
    for (String host : List.of("::1", "127.0.0.1")) {
      var address =
          new InetSocketAddress(
              InetAddress.ofLiteral(host), ((InetSocketAddress) listener.localAddress()).getPort());
      Peer peer = net.dial(address);
      peer.roundTrip(1000);
      Channel child = accepted.take();
      assertThat(child.localAddress()).isEqualTo(address);
      assertThat(child.remoteAddress()).isEqualTo(peer.socket.getLocalSocketAddress());
      assertThat(net.connect(net.loop(), address, _ -> {}).remoteAddress()).isEqualTo(address);
      accepted.take();
    }
  }

  @Test
  void aListenerKeepsItsOptionsWhicheverAddressesItTries() throws Exception {
    Net.require(NetworkInterface.getByInetAddress(InetAddress.ofLiteral("::1")) != null, "IPv6");
    SocketAddress taken = net.serve(net.loop(), _ -> {});
    for (String host : List.of("127.0.0.1", "::1")) {
      Channel listener =
          new ServerBootstrap()
              .group(net.loop())
              .option(ChannelOption.SO_RCVBUF, 40_000)
              .childHandler(child -> child.pipeline().addLast(Handlers.echo()))
              .register()
              .sync()
              .channel();
      listener.setOption(ChannelOption.SO_REUSEADDR, false);
      assertThat(listener.bind(taken).await().cause()).isInstanceOf(BindException.class);
      listener.bind(new InetSocketAddress(InetAddress.ofLiteral(host), 0)).sync();
      assertThat(listener.config().getOptions())
          .containsEntry(ChannelOption.SO_RCVBUF, 40_000)
          .containsEntry(ChannelOption.SO_REUSEADDR, false);
      net.dial(listener.localAddress()).roundTrip(1000);
    }
  }

  @Test
  void optionsReachTheKernelFromAnyThread() throws Exception {
    var channel =
        (SocketChannel)
            net.wire(net.loop(), fresh -> fresh.setOption(ChannelOption.SO_KEEPALIVE, true))
                .channel();
    assertThat(channel.config().isKeepAlive() && channel.config().isTcpNoDelay()).isTrue();
    Map<ChannelOption<?>, Object> wanted =
        Map.of(
            ChannelOption.TCP_NODELAY,
            false,
            ChannelOption.SO_RCVBUF,
            40_000,
            ChannelOption.SO_SNDBUF,
            50_000,
            ChannelOption.IP_TOS,
            0x10,
            ChannelOption.SO_LINGER,
            3,
            ChannelOption.SO_REUSEADDR,
            true,
            UnixChannelOption.TCP_KEEPIDLE,
            77,
            UnixChannelOption.TCP_KEEPINTVL,
            11,
            UnixChannelOption.TCP_KEEPCNT,
            4);
    assertThat(channel.config().setOptions(wanted)).isTrue();
    assertThat(channel.config().getOptions()).containsAllEntriesOf(wanted);
    assertThat(channel.setOption(ChannelOption.valueOf("NO_SUCH_OPTION"), 1)).isFalse();
    assertThatThrownBy(() -> channel.config().setConnectTimeoutMillis(-1))
        .hasMessageContaining("CONNECT_TIMEOUT_MILLIS");
    channel.close().sync();
    Net.turns(channel.eventLoop());
    assertThatThrownBy(() -> channel.config().isKeepAlive()).isInstanceOf(ChannelException.class);
  }

  @Test
  void listenersShareAPortWithReusePort() throws Exception {
    Set<Channel> used = ConcurrentHashMap.newKeySet();
    var server =
        new ServerBootstrap()
            .group(net.group(builder -> builder.loops(2)))
            .option(ChannelOption.SO_REUSEPORT, true)
            .childHandler(
                child -> used.add(child.pipeline().addLast(Handlers.echo()).channel().parent()));
    SocketAddress address = server.bind(net.anyPort()).sync().channel().localAddress();
    server.bind(address).sync();
    for (int i = 0; i < 40; i++) net.dial(address).roundTrip(1);
    assertThat(used).hasSize(2);
  }

  @Test
  void manyConnectionsAtOnceOutnumberTheReceiveBuffersAndAllAreServed() throws Exception {
    EventLoopGroup loop = net.loop();
    SocketAddress server = net.serve(loop, channel -> channel.pipeline().addLast(Handlers.echo()));
    List<Peer> peers = new ArrayList<>();
    for (int i = 0; i < 400; i++) peers.add(net.dial(server));
    for (int size : new int[] {1, 20 * KB, 20 * KB, 1}) {
      loop.submit(
              () -> {
                for (Peer peer : peers) peer.send(size);
                return null;
              })
          .sync();
      for (Peer peer : peers) assertThat(peer.receive(size)).isEqualTo(size);
    }
  }

  @Test
  void keptReceiveBuffersNeitherStopReadsNorHoldLargeBlocks() throws Exception {
    Queue<ByteBuf> kept = new ConcurrentLinkedQueue<>();
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        Handlers.onRead((ctx, data) -> {
                          kept.add(data);
                          ctx.writeAndFlush(data.retainedDuplicate());
                        })));
    long before = BlockPool.takenBytes();
    for (int i = 0; i < 3000; i++) wire.peer().roundTrip(8);
    assertThat(BlockPool.takenBytes() - before).isLessThan(MB);
    kept.forEach(ByteBuf::release);
  }

  @Test
  void aHangUpDoesNotSpinAPausedChannel() throws Exception {
    var turns = new AtomicLong();
    EventLoopGroup loop = counting(turns);
    Net.Wire wire = net.wire(loop, _ -> {});
    wire.channel().config().setAutoRead(false);
    Net.turns(loop);
    wire.peer().reset();
    assertQuiet(loop, turns);
  }

  @Test
  void aServerOutOfDescriptorsBacksOffAndRecovers() throws Exception {
    Net.require(Files.exists(Path.of("/usr/bin/prlimit")), "prlimit");
    List<String> command = new ArrayList<>(List.of("prlimit", "--nofile=200"));
    command.addAll(
        ChildJvm.command(
            Exhausted.class, List.of("--enable-native-access=ALL-UNNAMED"), transport.name()));
    ChildJvm child = ChildJvm.run(command);
    assertThat(child.output()).contains("recovered");
    assertThat(child.exitCode()).isZero();
  }

  static final class Exhausted {
    public static void main(String[] arguments) throws Exception {
      try (var net = new Net(Transport.valueOf(arguments[0]))) {
        var failures =
            new Recorder() {
              @Override
              public void channelRead(ChannelHandlerContext ctx, Object child) {
                ctx.fireChannelRead(child);
              }
            };
        SocketAddress server =
            new ServerBootstrap()
                .group(net.loop())
                .handler(failures)
                .childHandler(child -> child.pipeline().addLast(Handlers.echo()))
                .bind(net.anyPort())
                .sync()
                .channel()
                .localAddress();
        Peer established = net.dial(server);
        established.roundTrip(1);
        loadClasses();
        var waiting = new java.net.Socket();
        waiting.setTcpNoDelay(true); // takes its descriptor now
        List<InputStream> hogs = new ArrayList<>();
        assertThatThrownBy(
                () -> {
                  while (hogs.size() < 1000) hogs.add(new FileInputStream("/dev/null"));
                })
            .isInstanceOf(IOException.class);
        long start = System.nanoTime();
        waiting.connect(server);
        Await.until("accepting has failed three times", () -> failures.failures.size() >= 3);
        long millis = NANOSECONDS.toMillis(System.nanoTime() - start);
        established.roundTrip(1);
        for (InputStream hog : hogs) hog.close();
        assertThat(millis).as("the back-off").isGreaterThan(400);
        net.dial(server).roundTrip(1);
        System.out.println("recovered");
      }
    }

    /** Classes in folders, unlike those in a jar, need a descriptor to load. */
    private static void loadClasses() throws Exception {
      Path root =
          Path.of(Channel.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      try (Stream<Path> files = Files.walk(root.resolve("io"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          Class.forName(
              root.relativize(file).toString().replace(".class", "").replace('/', '.'),
              false,
              Channel.class.getClassLoader());
        }
      }
      assertThatThrownBy(() -> new FileInputStream("")).isInstanceOf(IOException.class);
    }
  }

  @Test
  void aHalfClosedPeerThatDoesNotReadDoesNotSpinTheLoop() throws Exception {
    var turns = new AtomicLong();
    EventLoopGroup loop = counting(turns);
    Net.Wire wire = net.wire(loop, _ -> {});
    wire.channel().writeAndFlush(TestStream.buffer(0, 4 * MB));
    Net.turns(loop);
    wire.peer().socket.shutdownOutput();
    assertQuiet(loop, turns);
    assertThat(wire.peer().receiveToEnd()).isEqualTo(4 * MB);
  }

  @Test
  void noWakeUpIsLostWhileMoreChangesThanARingHoldsAreSubmitted() throws Exception {
    EventLoopGroup loop = net.loop();
    Queue<Channel> channels = new ConcurrentLinkedQueue<>();
    SocketAddress server = net.serve(loop, channels::add);
    for (int i = 0; i < 600; i++) net.dial(server);
    for (int round = 0; round < 40; round++) {
      boolean reading = round % 2 == 1;
      var done = new AtomicBoolean();
      loop.execute(() -> {
        channels.forEach(channel -> channel.config().setAutoRead(reading));
        done.set(true);
      });
      while (!done.get()) Thread.onSpinWait();
      for (int i = 0; i < 3; i++) assertThat(loop.submit(() -> {}).await(Await.PATIENCE)).isTrue();
    }
  }

  private EventLoopGroup counting(AtomicLong turns) {
    return net.group(builder ->
        builder.selectStrategy(() ->
            (_, _) -> {
              turns.incrementAndGet();
              return SelectStrategy.SELECT;
            }));
  }

  private static void assertQuiet(EventLoopGroup loop, AtomicLong turns)
      throws InterruptedException {
    long before = turns.get();
    loop.schedule(() -> {}, 100, MILLISECONDS).sync();
    assertThat(turns.get() - before).isLessThan(30);
  }

  @Test
  void aBlockingSocketsTimeoutIsRefused() throws Exception {
    Channel channel = net.wire(net.loop(), _ -> {}).channel();
    assertThat(channel.setOption(ChannelOption.SO_TIMEOUT, 5)).isFalse();
    assertThat(channel.getOption(ChannelOption.SO_TIMEOUT)).isNull();
  }
}
