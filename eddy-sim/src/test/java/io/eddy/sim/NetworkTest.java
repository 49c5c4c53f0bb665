package io.eddy.sim;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ConnectTimeoutException;
import io.eddy.channel.DefaultFileRegion;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.socket.DatagramChannel;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.sim.junit.Simulate;
import io.eddy.testkit.Logs;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.concurrent.Future;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class NetworkTest {
  private final Recorder atServer = new Recorder();
  private final Recorder atClient = new Recorder();
  private Simulation sim;
  private Host server;
  private Host client;
  private Logs logs;

  @BeforeEach
  void makeHosts(Simulation simulation) {
    sim = simulation;
    server = sim.host("server");
    client = sim.host("client");
    logs = new Logs();
  }

  @AfterEach
  void restoreLogs() {
    logs.close();
  }

  private Channel connect() {
    Wires.listen(server.group(), child -> child.pipeline().addLast(atServer));
    Channel channel = Wires.connect(client.group(), "server", atClient);
    sim.runUntil("it is accepted", () -> atServer.events.contains("active"));
    return channel;
  }

  private Duration timeUntilReceived(long bytes) {
    Duration start = sim.now();
    sim.runUntil("the bytes arrive", () -> atServer.received() == bytes);
    return sim.now().minus(start);
  }

  @Simulate(seeds = 3)
  void latencyAndBandwidthDecideWhenBytesArrive() {
    sim.conditions(
        Conditions.LAN.withLatency(ofMillis(20), ofMillis(2)).withBytesPerSecond(100_000));
    Channel channel = connect();
    channel.writeAndFlush(TestStream.buffer(0, 1));
    assertThat(timeUntilReceived(1)).isBetween(ofMillis(20), ofMillis(23));
    channel.writeAndFlush(TestStream.buffer(1, 1_000_000));
    assertThat(timeUntilReceived(1_000_001)).isBetween(ofSeconds(10), ofSeconds(11));
  }

  @Simulate(seeds = 5)
  void tcpSplitsAndJoinsWritesAndLossOnlyDelaysThem() {
    Channel channel = connect();
    for (int i = 0; i < 200; i++) {
      channel.writeAndFlush(TestStream.buffer(10L * i, 10));
      timeUntilReceived(10L * i + 10);
    }
    assertThat(Collections.frequency(atServer.events, "read")).isGreaterThan(200);
    atServer.events.clear();
    sim.conditions(Conditions.LAN.withLoss(0.2));
    for (int i = 200; i < 400; i++)
      channel.writeAndFlush(TestStream.buffer(10L * i, 10)).syncUninterruptibly();
    assertThat(timeUntilReceived(4000)).isGreaterThan(ofMillis(200));
    assertThat(Collections.frequency(atServer.events, "read")).isLessThan(200);
  }

  @Simulate(seeds = 3)
  void aCutStopsOneDirectionUntilItHeals() {
    Channel channel = connect();
    sim.faults().cut(List.of(client), List.of(server));
    channel.writeAndFlush(TestStream.buffer(0, 5));
    atServer.channel().writeAndFlush(TestStream.buffer(0, 7));
    sim.runFor(ofSeconds(10));
    assertThat(List.of(atServer.received(), atClient.received())).containsExactly(0L, 7L);
    sim.heal();
    assertThat(timeUntilReceived(5)).isBetween(ofSeconds(1), ofSeconds(10));
  }

  @Simulate(seeds = 3)
  void heldBytesArriveOnRelease() {
    Channel channel = connect();
    sim.faults().hold(List.of(client), List.of(server)).endAfter(ofHours(1));
    channel.writeAndFlush(TestStream.buffer(0, 5));
    assertThat(timeUntilReceived(5)).isBetween(ofHours(1), ofHours(1).plusMillis(1));
  }

  @Simulate(seeds = 3)
  void aLongPartitionTimesOutConnectsAndConnections() {
    Channel channel = connect();
    sim.faults().isolate(server);
    assertThat(Wires.dial(client.group(), "server", new Recorder()).awaitUninterruptibly().cause())
        .isInstanceOf(ConnectTimeoutException.class);
    assertThat(sim.now()).isBetween(ofSeconds(30), ofSeconds(31));
    channel.writeAndFlush(TestStream.buffer(0, 5));
    channel.closeFuture().syncUninterruptibly();
    assertThat(atClient.failures).singleElement().asString().contains("timed out");
    assertThat(sim.now()).isBetween(ofMinutes(15), ofMinutes(17));
  }

  @Simulate(seeds = 3)
  void aPausedHostRunsNothingWhileItsKernelGoesOn() {
    Channel channel = connect();
    Fault pause = sim.faults().pause(server);
    Future<?> timer = atServer.channel().eventLoop().schedule(() -> {}, ofMillis(1));
    channel.writeAndFlush(TestStream.buffer(0, 200_000)).syncUninterruptibly();
    sim.runFor(ofSeconds(5));
    assertThat(atServer.received() > 0 || timer.isDone()).isFalse();
    pause.end();
    assertThat(timeUntilReceived(200_000)).isLessThan(ofMillis(10));
    timer.syncUninterruptibly();
  }

  @Simulate(seeds = 3)
  void aCrashRunsNoCallbackAndThePeerLearnsOfItOnlyByWriting() {
    var starts = new AtomicInteger();
    server.start(_ -> starts.incrementAndGet());
    Channel channel = connect();
    String before = atServer.history();
    sim.faults().crash(server).endAfter(ofSeconds(1));
    sim.runFor(ofMinutes(1));
    assertThat(channel.isActive()).isTrue();
    assertThat(starts).hasValue(2);
    channel.writeAndFlush(TestStream.buffer(0, 5));
    channel.closeFuture().syncUninterruptibly();
    assertThat(atClient.failures).singleElement().asString().contains("reset");
    assertThat(atServer.history()).isEqualTo(before);
  }

  @Simulate(seeds = 3)
  void aWriterBlockedOnACrashedPeerIsResetAfterTheRestart() {
    Channel channel = connect();
    Wires.deafen(atServer.channel());
    ChannelFuture write = channel.writeAndFlush(TestStream.buffer(0, 1 << 20));
    sim.runFor(ofSeconds(1));
    sim.faults().crash(server).endAfter(ofSeconds(1));
    assertThat(write.awaitUninterruptibly().cause()).hasMessageContaining("reset");
  }

  private ChannelFuture fillTheWindow() {
    Channel channel = connect();
    Wires.deafen(atServer.channel());
    ChannelFuture write = channel.writeAndFlush(TestStream.buffer(0, 1 << 20));
    sim.runFor(ofHours(1));
    assertThat(write.isDone()).isFalse();
    return write;
  }

  @Simulate(seeds = 4)
  void aWriterBlockedOnAFullWindowTimesOutIfEitherDirectionIsCut() {
    ChannelFuture write = fillTheWindow();
    if (sim.seed() % 2 == 0) sim.faults().cut(List.of(client), List.of(server));
    else sim.faults().cut(List.of(server), List.of(client));
    assertThat(write.awaitUninterruptibly().cause()).hasMessageContaining("timed out");
    assertThat(sim.now()).isBetween(ofMinutes(75), ofMinutes(76));
  }

  @Simulate(seeds = 3)
  void aWriterBlockedOnAFullWindowOutlastsShorterPartitions() {
    ChannelFuture write = fillTheWindow();
    for (int i = 0; i < 3; i++) {
      sim.faults().isolate(server).endAfter(ofMinutes(10));
      sim.runFor(ofMinutes(11));
    }
    atServer.channel().config().setAutoRead(true);
    assertThat(timeUntilReceived(1 << 20)).isLessThan(ofMillis(100));
    assertThat(write.isSuccess()).isTrue();
  }

  @Simulate(seeds = 1)
  void unixSocketsAndMulticastFailWithTheReason() {
    var path = UnixDomainSocketAddress.of("never-made.sock");
    var group = new InetSocketAddress(InetAddress.ofLiteral("239.1.2.3"), 53);
    var channel = (DatagramChannel) udp(client, atClient).bind(0).syncUninterruptibly().channel();
    assertThat(
            List.of(
                new ServerBootstrap().group(server.group()).childHandler(_ -> {}).bind(path),
                new Bootstrap().group(client.group()).handler(_ -> {}).connect(path),
                udp(server, atServer).bind(group),
                channel.joinGroup(group.getAddress()),
                channel.writeAndFlush(new DatagramPacket(Unpooled.EMPTY_BUFFER, group))))
        .allSatisfy(attempt ->
            assertThat(attempt.awaitUninterruptibly().cause())
                .hasMessageContaining("not simulated"));
  }

  @Simulate(seeds = 3)
  void aKilledProcessHasItsSocketsClosed() {
    Channel channel = connect();
    String before = atServer.history();
    sim.faults().kill(server);
    assertThat(channel.closeFuture().awaitUninterruptibly(1, MILLISECONDS)).isTrue();
    assertThat(Wires.dial(client.group(), "server", new Recorder()).awaitUninterruptibly().cause())
        .isInstanceOf(ConnectException.class)
        .hasMessageContaining("refused");
    assertThat(atServer.history()).isEqualTo(before);
  }

  @Simulate(seeds = 3)
  void connectsAndAcceptsFailOnDemand() {
    Wires.listen(server.group(), child -> child.pipeline().addLast(atServer));
    Fault connects = sim.faults().failConnects(client, 1);
    assertThat(Wires.dial(client.group(), "server", new Recorder()).awaitUninterruptibly().cause())
        .hasMessageContaining("unreachable");
    connects.end();
    sim.faults().failAccepts(server, 1);
    Wires.connect(client.group(), "server", atClient).writeAndFlush(TestStream.buffer(0, 5));
    sim.runFor(ofSeconds(1));
    assertThat(atServer.events).isEmpty();
    assertThat(logs.has("Too many open files")).isTrue();
    sim.heal();
    assertThat(timeUntilReceived(5)).isLessThan(ofMillis(300));
  }

  @Simulate(seeds = 1)
  void namesResolveWithinTheSimulation() {
    Wires.listen(server.group(), _ -> {});
    assertThat(
            Wires.dial(client.group(), "nobody.invalid", new Recorder())
                .awaitUninterruptibly()
                .cause())
        .isInstanceOf(UnknownHostException.class)
        .hasMessageContaining("no simulated host");
    assertThat(
            Wires.dial(client.group(), "localhost", new Recorder()).awaitUninterruptibly().cause())
        .isInstanceOf(ConnectException.class);
    assertThat(Wires.connect(server.group(), "localhost", new Recorder()).isActive()).isTrue();
    assertThat(Wires.connect(client.group(), "SERVER", atClient).remoteAddress())
        .isEqualTo(server.address(Wires.PORT));
  }

  @Simulate(seeds = 1)
  void aFileRegionIsSent(@TempDir Path directory) throws IOException {
    Path file = Files.write(directory.resolve("file"), TestStream.bytes(0, 600_000));
    connect().writeAndFlush(new DefaultFileRegion(file.toFile(), 0, 600_000)).syncUninterruptibly();
    assertThat(timeUntilReceived(600_000)).isLessThan(ofMillis(10));
  }

  private static Bootstrap udp(Host host, ChannelHandler handler) {
    return new Bootstrap().group(host.group()).channel(NioDatagramChannel.class).handler(handler);
  }

  @Simulate(seeds = 3)
  void udpLosesRepeatsAndReorders() {
    sim.conditions(Conditions.LAN.withLoss(0.2).withDuplication(0.2));
    List<Integer> numbers = new ArrayList<>();
    udp(
            server,
            new SimpleChannelInboundHandler<DatagramPacket>() {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, DatagramPacket packet) {
                assertThat(packet.sender().getAddress()).isEqualTo(client.address());
                numbers.add(packet.content().readInt());
              }
            })
        .bind(53)
        .syncUninterruptibly();
    Channel channel = udp(client, atClient).bind(0).syncUninterruptibly().channel();
    for (int i = 0; i < 500; i++)
      channel.writeAndFlush(new DatagramPacket(Unpooled.buffer().writeInt(i), server.address(53)));
    sim.runFor(ofSeconds(1));
    assertThat(Set.copyOf(numbers)).hasSizeBetween(370, 460).hasSizeLessThan(numbers.size());
    assertThat(numbers).isNotEqualTo(numbers.stream().sorted().toList());
  }

  @Simulate(seeds = 1)
  void aConnectedUdpSocketHearsOfAClosedPort() {
    udp(client, atClient)
        .connect("server", 53)
        .syncUninterruptibly()
        .channel()
        .writeAndFlush(TestStream.buffer(0, 1));
    sim.runFor(ofSeconds(1));
    assertThat(atClient.failures).singleElement().isInstanceOf(PortUnreachableException.class);
  }

  @Simulate(seeds = 3)
  void aLossOfPowerSilencesWhatAKilledProcessLeftUnsent() {
    Channel channel = connect();
    Fault partition = sim.faults().isolate(client);
    channel.writeAndFlush(TestStream.buffer(0, 5)).syncUninterruptibly();
    sim.faults().kill(client).end();
    sim.faults().crash(client);
    sim.runFor(ofSeconds(1));
    partition.end();
    sim.runFor(ofMinutes(1));
    assertThat(atServer.received()).isZero();
  }
}
