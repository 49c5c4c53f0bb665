package io.eddy.channel;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.epoll.Epoll;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.channel.unix.SegmentedDatagramPacket;
import io.eddy.channel.uring.IoUring;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Logs;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs in network namespaces of its own, whose settings it may change and whose counts it owns. */
class KernelFeaturesTest {
  private static final List<Transport> LINUX = List.of(Transport.EPOLL, Transport.IO_URING);

  @BeforeEach
  void needsAllDrivers() {
    Net.require(LINUX.stream().allMatch(Transport::isAvailable), "both drivers");
  }

  /** The setup ends with what is to run the JVM. The main class makes the assertions. */
  private static void isolated(String setup, Class<?> main, String... arguments) throws Exception {
    Programs.assumeNetworkNamespaces();
    String script = Programs.find("ip") + " link set lo up && " + setup + " \"$@\"";
    var command =
        new ArrayList<>(List.of(Programs.find("unshare"), "-rn", "sh", "-c", script, "sh"));
    var flags = List.of("-ea", "--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1");
    command.addAll(ChildJvm.command(main, flags, arguments));
    ChildJvm child = ChildJvm.run(command);
    assertThat(child.exitCode()).as(child.output()).isZero();
  }

  /** These files have a row of names and a row of values for each protocol. */
  private static long count(String file, String name) throws IOException {
    List<String> rows = Files.readAllLines(Path.of("/proc/net", file));
    for (int i = 0; i < rows.size(); i += 2) {
      int column = List.of(rows.get(i).split(" ", -1)).indexOf(name);
      if (column > 0) return Long.parseLong(rows.get(i + 1).split(" ", -1)[column]);
    }
    throw new AssertionError("The kernel does not count " + name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1", "3"})
  void fastOpenCarriesDataInTheSynWhereBothSidesMay(String setting) throws Exception {
    isolated(
        "echo " + setting + " > /proc/sys/net/ipv4/tcp_fastopen && exec", FastOpens.class, setting);
  }

  static final class FastOpens {
    public static void main(String[] args) throws Exception {
      int setting = Integer.parseInt(args[0]);
      assertThat(Epoll.isTcpFastOpenClientSideAvailable())
          .isEqualTo(IoUring.isTcpFastOpenClientSideAvailable())
          .isEqualTo(setting > 0);
      assertThat(Epoll.isTcpFastOpenServerSideAvailable())
          .isEqualTo(IoUring.isTcpFastOpenServerSideAvailable())
          .isEqualTo(setting == 3);
      for (Transport transport : LINUX) {
        try (var net = new Net(transport)) {
          var group = net.group(builder -> builder.loops(2));
          var server = new ServerBootstrap().group(group).listenerPerLoop(true);
          server.childHandler(child -> child.pipeline().addLast(Handlers.echo()));
          Channel plain = server.bind(net.anyPort()).sync().channel();
          server.option(ChannelOption.TCP_FASTOPEN, 16);
          SocketAddress fast = server.bind(net.anyPort()).sync().channel().localAddress();
          echo(group, fast, 10); // It fetches the cookie.
          long before = count("netstat", "TCPFastOpenPassive");
          for (int size : List.of(1, 10, 1400, 9000, 300_000, 5, 6, 7)) echo(group, fast, size);
          // This one ignores what the SYN brings, which must then be sent again.
          echo(group, plain.localAddress(), 1000);
          assertThat(count("netstat", "TCPFastOpenPassive") - before)
              .isEqualTo(setting == 3 ? 8 : 0);
        }
      }
    }

    private static void echo(EventLoopGroup group, SocketAddress server, int size)
        throws InterruptedException {
      var replies = new Recorder();
      var bootstrap = new Bootstrap().group(group).handler(replies);
      bootstrap.option(ChannelOption.TCP_FASTOPEN_CONNECT, true);
      Channel client = bootstrap.register().sync().channel();
      client.write(TestStream.buffer(0, size / 2));
      ChannelFuture written = client.write(TestStream.buffer(size / 2, size - size / 2));
      client.connect(server).sync();
      Await.until("the echo comes", () -> replies.received() == size && written.isSuccess());
      client.writeAndFlush(TestStream.buffer(size, 3));
      Await.until("nothing comes twice", () -> replies.received() == size + 3);
      client.close().sync();
    }
  }

  @Test
  void aChannelEvictedAsItsFastOpenCompletesFailsWithTheEviction() throws Exception {
    // With 5, a client needs no cookie to put bytes in the SYN.
    isolated("echo 5 > /proc/sys/net/ipv4/tcp_fastopen && exec", EvictedOpener.class);
  }

  static final class EvictedOpener {
    public static void main(String[] args) throws Exception {
      for (Transport transport : LINUX) {
        try (var logs = new Logs();
            var net = new Net(transport)) {
          SocketAddress server = net.serve(net.loop(), _ -> {});
          var group = net.group(builder -> builder.writeBudget(1 << 20));
          var bootstrap = new Bootstrap().group(group).handler(_ -> {});
          bootstrap.option(ChannelOption.TCP_FASTOPEN_CONNECT, true);
          Channel first = bootstrap.register().sync().channel();
          Channel second = bootstrap.register().sync().channel();
          ChannelFuture early = second.write(TestStream.buffer(0, 10));
          // Both handshakes end in one turn, and the first one's listener overfills the second.
          ChannelPromise opened = first.newPromise();
          opened.addListener(_ -> {
            for (int i = 0; i < 200; i++) second.write(TestStream.buffer(0, 64 << 10));
          });
          ChannelPromise evicted = second.newPromise();
          group.execute(() -> {
            first.connect(server, opened);
            second.connect(server, evicted);
          });
          net.until("it closes", () -> second.closeFuture().isDone() && early.isDone());
          assertThat(early.cause()).isInstanceOf(ChannelEvictedException.class);
          assertThat(evicted.await().cause()).isSameAs(early.cause());
          assertThat(opened.isSuccess()).isTrue();
          assertThat(logs.lines()).singleElement().asString().contains("was evicted");
        }
      }
    }
  }

  @Test
  void theKernelSegmentsWhatFitsTheRouteAndEddySendsTheRestSingly() throws Exception {
    isolated(Programs.find("ip") + " link set lo mtu 1500 && exec", Segments.class);
  }

  static final class Segments {
    public static void main(String[] args) throws Exception {
      for (Transport transport : LINUX) {
        try (var net = new Net(transport)) {
          assertThat(sendsFor(net, 20, 1400)).isEqualTo(1);
          assertThat(sendsFor(net, 100, 100)).isEqualTo(2);
          assertThat(sendsFor(net, 5, 2000)).isEqualTo(5);
        }
      }
    }

    /** The kernel counts what it segments as one datagram. */
    private static long sendsFor(Net net, int datagrams, int size) throws Exception {
      var arrived = new LinkedBlockingQueue<byte[]>();
      var collector =
          new SimpleChannelInboundHandler<DatagramPacket>() {
            @Override
            protected void channelRead0(ChannelHandlerContext ctx, DatagramPacket packet) {
              arrived.add(ByteBufUtil.getBytes(packet.content()));
            }
          };
      var bootstrap = new Bootstrap().group(net.loop()).channel(NioDatagramChannel.class);
      Channel channel = bootstrap.handler(collector).bind(net.anyPort()).sync().channel();
      long before = count("snmp", "OutDatagrams");
      var self = (InetSocketAddress) channel.localAddress();
      var content = TestStream.buffer(0, datagrams * size);
      channel.writeAndFlush(new SegmentedDatagramPacket(content, size, self)).sync();
      for (int i = 0; i < datagrams; i++)
        assertThat(arrived.poll(Await.PATIENCE.toSeconds(), SECONDS))
            .isEqualTo(TestStream.bytes((long) i * size, size));
      return count("snmp", "OutDatagrams") - before;
    }
  }

  @Test
  void epollTakesAWholeBacklogInOneBatchWithNoAcceptThatFails(@TempDir Path folder)
      throws Exception {
    Path trace = folder.resolve("trace");
    String strace = " -f --seccomp-bpf -e trace=accept4 -o ";
    isolated("exec " + Programs.find("strace") + strace + trace, Backlog.class);
    assertThat(Files.readString(trace)).contains("accept4").doesNotContain("EAGAIN");
  }

  static final class Backlog {
    public static void main(String[] args) throws Exception {
      try (var net = new Net(Transport.EPOLL)) {
        var events = new LinkedBlockingQueue<String>();
        var server = new ServerBootstrap().group(net.loop()).childHandler(_ -> events.add("child"));
        server.option(ChannelOption.AUTO_READ, false);
        server.handler(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelReadComplete(ChannelHandlerContext ctx) {
                events.add("end");
              }
            });
        Channel listener = server.bind(net.anyPort()).sync().channel();
        for (int i = 0; i < 3; i++) net.dial(listener.localAddress());
        listener.config().setAutoRead(true);
        net.until("the batch ends", () -> events.contains("end"));
        assertThat(events).containsExactly("child", "child", "child", "end");
      }
    }
  }

  @Test
  void everyLoopsListenerRecoversFromAShortageOfDescriptors(@TempDir Path folder) throws Exception {
    // It counts for each thread, so each loop's first accept fails.
    String strace = " -f --seccomp-bpf -e trace=accept4 -e inject=accept4:error=EMFILE:when=1 -o ";
    isolated("exec " + Programs.find("strace") + strace + folder.resolve("trace"), Shortage.class);
  }

  static final class Shortage {
    public static void main(String[] args) throws Exception {
      try (var net = new Net(Transport.EPOLL)) {
        var children = new LinkedBlockingQueue<Channel>();
        var failures = new LinkedBlockingQueue<Throwable>();
        var server = new ServerBootstrap().group(net.group(builder -> builder.loops(2)));
        server.listenerPerLoop(true).childHandler(children::add);
        server.handler(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                failures.add(cause);
              }
            });
        Channel listener = server.bind(net.anyPort()).sync().channel();
        for (int i = 0; i < 40; i++) net.dial(listener.localAddress());
        net.until("all are accepted", () -> children.size() == 40);
        assertThat(failures).hasSize(2).allMatch(each -> each instanceof IOException);
      }
    }
  }

  @Test
  void aBindThatFailsOnALaterLoopLeavesNothingListening(@TempDir Path folder) throws Exception {
    String strace =
        " -f --seccomp-bpf -e trace=listen -e inject=listen:error=EADDRINUSE:when=3 -o ";
    isolated("exec " + Programs.find("strace") + strace + folder.resolve("trace"), HalfBound.class);
  }

  static final class HalfBound {
    public static void main(String[] args) throws Exception {
      for (Transport transport : Transport.values()) {
        try (var net = new Net(transport)) {
          var address = new InetSocketAddress(net.anyPort().getAddress(), 4000);
          ChannelFuture bind =
              new ServerBootstrap()
                  .group(net.group(builder -> builder.loops(4)))
                  .listenerPerLoop(true)
                  .childHandler(_ -> {})
                  .bind(address)
                  .await();
          assertThat(bind.cause()).isInstanceOf(BindException.class).hasMessageContaining("4000");
          bind.channel().closeFuture().sync();
          assertThat(Programs.run("ss", "-Hltn")).isEmpty();
        }
      }
    }
  }
}
