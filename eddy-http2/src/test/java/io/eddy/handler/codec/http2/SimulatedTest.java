package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.POST;
import static io.eddy.handler.codec.http2.RawPeer.body;
import static io.eddy.handler.codec.http2.RawPeer.head;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.EventLoopGroup;
import io.eddy.sim.Chaos;
import io.eddy.sim.Conditions;
import io.eddy.sim.Host;
import io.eddy.sim.Simulation;
import io.eddy.sim.junit.Simulate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

class SimulatedTest {
  private static final class Echo extends Seen {
    final int length;
    ChannelFuture lastWrite;

    Echo(int length) {
      this.length = length;
    }
  }

  private static List<Echo> startEchoes(Simulation sim) {
    Host server = sim.host("server");
    new ServerBootstrap()
        .group(server.group())
        .childHandler(Site::install)
        .bind(80)
        .syncUninterruptibly();
    sim.conditions(
        Conditions.LAN.withLoss(0.02).withDuplication(0.02).withBytesPerSecond(2_000_000));
    EventLoopGroup group = sim.host("client").group();
    var client = new Client();
    new Bootstrap()
        .group(group)
        .handler(client::install)
        .connect("server", 80)
        .syncUninterruptibly();
    var random = group.random();
    List<Echo> echoes = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      Echo echo = client.open(new Echo(random.nextInt(200_000)), head(POST + "echo", false));
      for (int at = 0, step; at < echo.length; at += step) {
        step = Math.min(echo.length - at, 1 + random.nextInt(50_000));
        echo.channel.write(body(at, step, false));
      }
      echo.lastWrite = echo.channel.writeAndFlush(body(0, 0, true));
      echo.channel.config().setAutoRead(false);
      sim.after(
          Duration.ofMillis(random.nextInt(3000)), () -> echo.channel.config().setAutoRead(true));
      echoes.add(echo);
    }
    return echoes;
  }

  private static void finish(Simulation sim, List<Echo> echoes) {
    sim.runFor(Duration.ofSeconds(10));
    sim.heal();
    sim.runUntil(
        "every stream and write has ended",
        Duration.ofMinutes(30),
        () -> echoes.stream().allMatch(echo -> echo.isClosed() && echo.lastWrite.isDone()));
  }

  @Simulate(seeds = 30)
  void everyBodyComesBackThroughFaultsThatHeal(Simulation sim) {
    List<Echo> echoes = startEchoes(sim);
    sim.chaos()
        .only(
            Chaos.Kind.PARTITION,
            Chaos.Kind.CUT,
            Chaos.Kind.HOLD,
            Chaos.Kind.DEGRADE,
            Chaos.Kind.PAUSE)
        .every(Duration.ofMillis(300))
        .lastingUpTo(Duration.ofSeconds(2));
    finish(sim, echoes);
    for (Echo echo : echoes)
      assertThat(echo.awaitClose())
          .containsExactly(":status=200", "end after " + echo.length, "closed");
  }

  @Simulate(seeds = 30)
  void aBodyThatAKilledServerCutsShortNeverLooksWhole(Simulation sim) {
    List<Echo> echoes = startEchoes(sim);
    sim.runFor(Duration.ofMillis(sim.host("client").group().random().nextInt(3000)));
    sim.faults().kill(sim.host("server"));
    finish(sim, echoes);
    for (Echo echo : echoes) {
      assertThat(echo.received()).isLessThanOrEqualTo(echo.length);
      assertThat(echo.events)
          .filteredOn(event -> event.startsWith("end"))
          .isSubsetOf("end after " + echo.length);
    }
  }

  @Simulate(seeds = 3)
  void underPressureAnEchoIsSlowedByItsWindowAndOtherStreamsGoOn(Simulation sim) {
    Host server = sim.host("server").writeBudget(2 << 20);
    new ServerBootstrap()
        .group(server.group())
        .childHandler(Site::install)
        .bind(80)
        .syncUninterruptibly();
    var client = new Client();
    new Bootstrap()
        .group(sim.host("client").group())
        .handler(client::install)
        .connect("server", 80)
        .syncUninterruptibly();
    Seen echo = client.send(head(POST + "echo", false));
    echo.channel.config().setAutoRead(false);
    ChannelFuture upload = echo.channel.writeAndFlush(body(0, 6 << 20, true));
    sim.runFor(Duration.ofSeconds(5));
    assertThat(upload.isDone()).isFalse();
    assertThat(server.queuedBytes()).isBetween(100_000L, server.writeBudget());
    Seen other = client.send(head(POST + "echo", false), body(0, 200_000, true));
    sim.runUntil("the other stream has ended", other::isClosed);
    assertThat(other.events).containsExactly(":status=200", "end after 200000", "closed");
    echo.channel.config().setAutoRead(true);
    sim.runUntil("the echo has ended", echo::isClosed);
    assertThat(echo.awaitClose())
        .containsExactly(":status=200", "end after " + (6 << 20), "closed");
    sim.runUntil("the budget is given back", () -> server.queuedBytes() == 0);
  }

  /** Streams are closed, reset and paused at random on both ends, while the settings change. */
  @Simulate(seeds = 100)
  void noStreamsFateHarmsAnotherOrTheConnection(Simulation sim) {
    Host server = sim.host("server");
    Host caller = sim.host("client");
    var random = caller.random();
    var accepted = new Seen();
    List<Channel> served = new ArrayList<>();
    new ServerBootstrap()
        .group(server.group())
        .childHandler(channel ->
            channel
                .pipeline()
                .addLast(
                    Http2FrameCodecBuilder.forServer()
                        .initialSettings(new Http2Settings().maxConcurrentStreams(4))
                        .build(),
                    new Http2MultiplexHandler(
                        ChannelInitializer.of(stream ->
                            served.add(
                                stream.pipeline().addLast(new Site(), new Seen()).channel()))),
                    accepted))
        .bind(80)
        .syncUninterruptibly();
    var client = new Client();
    new Bootstrap()
        .group(caller.group())
        .handler(channel ->
            client.install(
                channel,
                Http2FrameCodecBuilder.forClient().encoderEnforceMaxConcurrentStreams(true)))
        .connect("server", 80)
        .syncUninterruptibly();
    sim.runUntil("the limit is known", () -> client.connection.events.contains("SETTINGS"));
    List<Echo> echoes = new ArrayList<>();
    List<Http2StreamChannel> ended = new ArrayList<>();
    for (int step = 0; step < 60; step++) {
      List<Channel> side =
          random.nextBoolean() ? served : echoes.stream().map(echo -> echo.channel).toList();
      Channel some =
          side.isEmpty() ? null : side.get(Math.max(0, side.size() - 1 - random.nextInt(6)));
      int action = some == null ? 0 : random.nextInt(9);
      if (action >= 7) ended.add((Http2StreamChannel) some);
      switch (action) {
        case 4, 5 -> some.config().setAutoRead(action == 4);
        case 6 ->
            some.parent()
                .writeAndFlush(
                    new DefaultHttp2SettingsFrame(
                        new Http2Settings()
                            .initialWindowSize(500 + random.nextInt(100_000))
                            .headerTableSize(random.nextInt(5000))));
        case 7 -> some.close();
        case 8 -> some.writeAndFlush(new DefaultHttp2ResetFrame(Http2Error.CANCEL));
        default -> {
          Echo echo = client.open(new Echo(random.nextInt(150_000)), head(POST + "echo", false));
          echo.lastWrite = echo.channel.writeAndFlush(body(0, echo.length, true));
          echoes.add(echo);
        }
      }
      sim.runFor(Duration.ofNanos(1 + random.nextInt(600_000)));
    }
    for (Echo echo : echoes) echo.channel.config().setAutoRead(true);
    for (Channel stream : served) stream.config().setAutoRead(true);
    sim.runUntil(
        "every stream and write has ended",
        Duration.ofSeconds(5),
        () ->
            echoes.stream().allMatch(echo -> echo.isClosed() && echo.lastWrite.isDone())
                && served.stream().noneMatch(Channel::isOpen));
    for (Echo echo : echoes) {
      assertThat(echo.received()).isLessThanOrEqualTo(echo.length);
      assertThat(echo.failures).isEmpty();
      int id = ((Http2StreamChannel) echo.channel).stream().id();
      if (ended.stream().noneMatch(stream -> stream.stream().id() == id))
        assertThat(echo.events)
            .containsExactly(":status=200", "end after " + echo.length, "closed");
    }
    assertThat(accepted.events).allMatch(event -> event.startsWith("SETTINGS"));
    assertThat(client.connection.events).allMatch(event -> event.startsWith("SETTINGS"));
    sim.runUntil(
        "the budget is given back",
        Duration.ofSeconds(5),
        () -> server.queuedBytes() + caller.queuedBytes() == 0);
  }
}
