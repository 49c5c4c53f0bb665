package io.eddy.channel;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.socket.DatagramChannel;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.internal.loop.Reactor;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Other hosts, imitated by failing system calls with strace, or in a private network namespace. */
class HostTest {
  private static final List<String> FLAGS =
      List.of("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1");

  @TempDir Path folder;

  @BeforeEach
  void needsAllDrivers() {
    Net.require(Transport.IO_URING.isAvailable() && Transport.EPOLL.isAvailable(), "both drivers");
  }

  private static String run(List<String> wrapper, Class<?> main, String... arguments)
      throws Exception {
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(ChildJvm.command(main, FLAGS, arguments));
    ChildJvm child = ChildJvm.run(command);
    assertThat(child.exitCode()).as(child.output()).isZero();
    return child.output();
  }

  private String traced(String option, Class<?> main, String... arguments) throws Exception {
    Net.require(Files.exists(Path.of("/usr/bin/strace")), "strace");
    String calls = "trace=" + option.replaceAll("^\\w+=|:.*", "");
    String log = folder.resolve("trace").toString();
    return run(
        List.of("strace", "-f", "--seccomp-bpf", "-o", log, "-e", calls, "-e", option),
        main,
        arguments);
  }

  private String trace() throws Exception {
    return Files.readString(folder.resolve("trace"));
  }

  private static String isolated(String setup, Class<?> main, String... arguments)
      throws Exception {
    Net.require(Files.exists(Path.of("/usr/bin/ip")), "iproute2");
    Programs.assumeNetworkNamespaces();
    String script = "ip link set lo up multicast on && " + setup + " && exec \"$@\"";
    return run(List.of("unshare", "-rn", "sh", "-c", script, "sh"), main, arguments);
  }

  @Test
  void loopsThatCannotHaveARingUseEpoll() throws Exception {
    assertThat(traced("inject=io_uring_setup:error=ENOMEM:when=3+", Echo.class))
        .contains("served on [epoll, io_uring]")
        .containsOnlyOnce("RLIMIT_MEMLOCK");
  }

  @Test
  void epollIsUsedWhereOnlyEnteringARingIsDenied() throws Exception {
    assertThat(traced("inject=io_uring_enter:error=EPERM", Echo.class))
        .contains("served on [epoll]");
  }

  @Test
  void epollIsTheDefaultWhereAnIdleRingWouldCountAsIowait() throws Exception {
    // The start of io_uring_params: the two sizes, three unused fields, and Linux 6.1's features.
    String params = "00010000" + "00100000" + "00000000".repeat(3) + "ff1f0000";
    String olderKernel = "inject=io_uring_setup:poke_exit=@arg2=" + params;
    assertThat(traced(olderKernel, Echo.class)).contains("served on [epoll]");
    assertThat(traced(olderKernel, Echo.class, "IO_URING")).contains("served on [io_uring]");
  }

  @Test
  void aRingAsksNotToCountAsIowait() throws Exception {
    Net.require(Transport.best() == Transport.IO_URING, "Linux 6.15");
    traced("raw=io_uring_enter", Echo.class);
    assertThat(trace().lines().filter(line -> line.matches(".*enter\\(\\w+, \\w+, 0x1, .*")))
        .isNotEmpty()
        .allMatch(wait -> wait.matches(".*enter\\(\\w+, \\w+, 0x1, 0x8[19], .*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ENOSYS", "EPERM"})
  void epollWorksWithoutPwait2(String error) throws Exception {
    assertThat(traced("inject=epoll_pwait2:error=" + error, Echo.class, "EPOLL"))
        .contains("served on [epoll]");
  }

  @Test
  void anIdleLoopTriesAFailedEpollCtlAgain() throws Exception {
    assertThat(traced("inject=epoll_ctl:error=ENOSPC:when=6+2", Echo.class, "EPOLL"))
        .contains("served on [epoll]", "max_user_watches");
  }

  @Test
  void aConnectionIsServedAlthoughItRefusesNoDelay() throws Exception {
    assertThat(traced("inject=setsockopt:error=EINVAL:when=10+", ManyAccepts.class))
        .contains("served");
    assertThat(trace()).containsPattern("TCP_NODELAY.*INJECTED");
  }

  @ParameterizedTest
  @EnumSource
  void aWildcardListenerCanBeReachedWithoutIpv6(Transport transport) throws Exception {
    assertThat(isolated("ip addr del ::1/128 dev lo", Wildcard.class, transport.name()))
        .contains("reached /0.0.0.0:");
  }

  @ParameterizedTest
  @EnumSource
  void aSocketGetsOnlyItsOwnIpv6Groups(Transport transport) throws Exception {
    String route = "ip -6 route add local ff00::/8 dev lo table local";
    assertThat(isolated(route, Groups.class, transport.name())).contains("first came [0, 1]");
  }

  /** Serves several open connections on each loop, and runs a timer. */
  static final class Echo {
    public static void main(String[] arguments) throws Exception {
      try (var net = new Net(Transport.NIO)) {
        EventLoopGroupBuilder builder = EventLoopGroup.builder().loops(4);
        if (arguments.length > 0) builder.transport(Transport.valueOf(arguments[0]));
        EventLoopGroup group = net.own(builder.build());
        SocketAddress address = net.serve(group, ch -> ch.pipeline().addLast(Handlers.echo()));
        for (int i = 0; i < 24; i++) net.dial(address).roundTrip(100);
        var drivers = new TreeSet<String>();
        for (var loop : group)
          drivers.add(
              loop.schedule(() -> Reactor.current().driver().name(), 1, MILLISECONDS).get());
        System.out.println("served on " + drivers);
      }
    }
  }

  static final class ManyAccepts {
    public static void main(String[] arguments) throws Exception {
      try (var net = new Net(Transport.NIO)) {
        SocketAddress address = net.serve(net.loop(), ch -> ch.pipeline().addLast(Handlers.echo()));
        for (int i = 0; i < 16; i++) {
          // strace counts calls by thread, so only the loop's fail.
          try (var thread = Executors.newSingleThreadExecutor()) {
            thread.submit(() -> net.dial(address)).get().roundTrip(100);
          }
        }
        System.out.println("served");
      }
    }
  }

  static final class Wildcard {
    public static void main(String[] arguments) throws Exception {
      try (var net = new Net(Transport.valueOf(arguments[0]))) {
        EventLoopGroup group = net.loop();
        var server = new ServerBootstrap().group(group).childHandler(_ -> {});
        SocketAddress address = server.bind(0).sync().channel().localAddress();
        net.connect(group, address, _ -> {});
        System.out.println("reached " + address);
      }
    }
  }

  /** Two sockets on one port each join a group, and one datagram goes to each group in turn. */
  static final class Groups {
    private static final int PORT = 4567;

    public static void main(String[] arguments) throws Exception {
      NetworkInterface loopback = NetworkInterface.getByName("lo");
      try (var net = new Net(Transport.valueOf(arguments[0]));
          var sender = new DatagramSocket()) {
        sender.setOption(StandardSocketOptions.IP_MULTICAST_IF, loopback);
        List<BlockingQueue<Byte>> members =
            List.of(join(net, group(0), loopback), join(net, group(1), loopback));
        List<Byte> first = new ArrayList<>();
        for (byte i = 0; i < 2; i++) {
          sender.send(new java.net.DatagramPacket(new byte[] {i}, 1, group(i), PORT));
          first.add(members.get(i).poll(Await.PATIENCE.toSeconds(), SECONDS));
        }
        System.out.println("first came " + first);
      }
    }

    private static InetAddress group(int number) {
      return InetAddress.ofLiteral("ff15::a" + number);
    }

    private static BlockingQueue<Byte> join(Net net, InetAddress group, NetworkInterface on)
        throws Exception {
      var received = new LinkedBlockingQueue<Byte>();
      var collector =
          new SimpleChannelInboundHandler<DatagramPacket>() {
            @Override
            protected void channelRead0(ChannelHandlerContext ctx, DatagramPacket packet) {
              received.add(packet.content().readByte());
            }
          };
      var bootstrap =
          new Bootstrap()
              .group(net.loop())
              .channel(NioDatagramChannel.class)
              .option(ChannelOption.SO_REUSEADDR, true)
              .handler(collector);
      ((DatagramChannel) bootstrap.bind(PORT).sync().channel()).joinGroup(group, on, null).sync();
      return received;
    }
  }
}
