package io.eddy.handler.codec.http2;

import java.util.ArrayList;
import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.ChannelFuture;
import io.eddy.sim.Conditions;
import java.time.Duration;
import io.eddy.channel.EventLoopGroup;
import io.eddy.sim.Host;
import java.util.List;
import static io.eddy.handler.codec.http2.RawPeer.POST;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.sim.junit.Simulate;
import io.eddy.sim.Simulation;
import static org.assertj.core.api.Assertions.assertThat;
import static io.eddy.handler.codec.http2.RawPeer.body;
import static io.eddy.handler.codec.http2.RawPeer.head;
import io.eddy.sim.Chaos;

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
    new ServerBootstrap().group(server.group()).childHandler(Site::install).bind(80).syncUninterruptibly();
    sim.conditions(Conditions.LAN.withLoss(0.02).withDuplication(0.02).withBytesPerSecond(2_000_000));
    EventLoopGroup group = sim.host("client").group();
    var client = new Client();
    new Bootstrap().group(group).handler(client::install).connect("server", 80).syncUninterruptibly();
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
      sim.after(Duration.ofMillis(random.nextInt(3000)), () -> echo.channel.config().setAutoRead(true));
      echoes.add(echo);
    }
    return echoes;
  }

  private static void finish(Simulation sim, List<Echo> echoes) {
    sim.runFor(Duration.ofSeconds(10));
    sim.heal();
    sim.runUntil("every stream and write has ended", Duration.ofMinutes(30), () -> echoes.stream().allMatch(echo -> echo.isClosed() && echo.lastWrite.isDone()));
  }

  @Simulate(seeds = 30)
  void everyBodyComesBackThroughFaultsThatHeal(Simulation sim) {
    List<Echo> echoes = startEchoes(sim);
    sim.chaos().only(Chaos.Kind.PARTITION, Chaos.Kind.CUT, Chaos.Kind.HOLD, Chaos.Kind.DEGRADE, Chaos.Kind.PAUSE).every(Duration.ofMillis(300)).lastingUpTo(Duration.ofSeconds(2));
    finish(sim, echoes);
    for (Echo echo : echoes) assertThat(echo.awaitClose()).containsExactly(":status=200", "end after " + echo.length, "closed");
  }

  @Simulate(seeds = 30)
  void aBodyThatAKilledServerCutsShortNeverLooksWhole(Simulation sim) {
    List<Echo> echoes = startEchoes(sim);
    sim.runFor(Duration.ofMillis(sim.host("client").group().random().nextInt(3000)));
    sim.faults().kill(sim.host("server"));
    finish(sim, echoes);
    for (Echo echo : echoes) {
      assertThat(echo.received()).isLessThanOrEqualTo(echo.length);
      assertThat(echo.events).filteredOn(event -> event.startsWith("end")).isSubsetOf("end after " + echo.length);
    }
  }
}
