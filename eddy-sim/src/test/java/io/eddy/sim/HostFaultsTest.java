package io.eddy.sim;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.EventLoopGroup;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HostFaultsTest {
  private final Simulation sim = new Simulation(1);
  private final Host server = sim.host("server");
  private final Host client = sim.host("client");

  @AfterEach
  void close() {
    sim.close();
  }

  private Duration clockError() {
    return Duration.between(server.clock().instant(), client.clock().instant());
  }

  @Test
  void aClockFollowsVirtualTimeAcrossRestarts() {
    Clock clock = client.clock();
    sim.faults().crash(client).endAfter(ofSeconds(1));
    sim.runFor(ofSeconds(90));
    assertThat(clock.instant()).isEqualTo(Instant.parse("2030-01-01T00:01:30Z"));
  }

  @Test
  void jumpsAndSkewAddUpAndEndingThemSetsTheClockRight() {
    Fault jump = sim.faults().jumpClock(client, ofSeconds(-5));
    assertThat(clockError()).isEqualTo(ofSeconds(-5));
    sim.faults().skewClock(client, 1.01);
    sim.runFor(ofSeconds(100));
    assertThat(clockError()).isEqualTo(ofSeconds(-4));
    jump.end();
    assertThat(clockError()).isEqualTo(ofSeconds(1));
    sim.heal();
    assertThat(clockError()).isZero();
    assertThatThrownBy(() -> sim.faults().skewClock(client, -1)).hasMessageContaining("rate: -1");
  }

  @Test
  void aResetBreaksBothEndsOfOneConnectionOnly() {
    List<Recorder> accepted = new ArrayList<>();
    Channel listener =
        Wires.listen(
            server.group(),
            child -> {
              accepted.add(new Recorder());
              child.pipeline().addLast(accepted.getLast());
            });
    EventLoopGroup group = client.group();
    Channel spared = Wires.connect(group, "server", new Recorder());
    sim.runFor(ofMillis(10));
    var broken = new Recorder();
    sim.faults().reset(Wires.connect(group, "server", broken));
    sim.runFor(ofMillis(10));
    assertThat(broken.failures).singleElement().asString().contains("Connection reset");
    assertThat(broken.channel().isOpen()).isFalse();
    assertThat(accepted).filteredOn(end -> end.channel().isOpen()).containsOnly(accepted.get(0));
    assertThat(spared.isActive()).isTrue();
    assertThatThrownBy(() -> sim.faults().reset(listener)).hasMessageContaining("not a TCP conn");
  }

  @Test
  void aSlowLookupDelaysTheConnectButNotTheLoop() {
    Wires.listen(server.group(), child -> child.pipeline().addLast(new Recorder()));
    EventLoopGroup group = client.group();
    sim.faults().slowLookups(client, ofSeconds(2));
    ChannelFuture connect = Wires.dial(group, "server", new Recorder());
    group.schedule(() -> {}, ofMillis(500)).syncUninterruptibly();
    assertThat(sim.now()).isLessThan(ofMillis(501));
    connect.syncUninterruptibly();
    assertThat(sim.now()).isBetween(ofMillis(2000), ofMillis(2002));
  }

  @Test
  void lookupsFailUntilTheFaultEndsAndAddressesNeedNone() {
    Wires.listen(server.group(), child -> child.pipeline().addLast(new Recorder()));
    EventLoopGroup group = client.group();
    Fault fault = sim.faults().failLookups(client, 1);
    assertThat(Wires.dial(group, "server", new Recorder()).awaitUninterruptibly().cause())
        .isInstanceOf(UnknownHostException.class);
    assertThat(Wires.connect(group, "10.0.0.1", new Recorder()).isActive()).isTrue();
    fault.end();
    assertThat(Wires.connect(group, "server", new Recorder()).isActive()).isTrue();
  }

  @Test
  void anIdleLoopHasReportedAllItsQueuedBytes() {
    Wires.listen(server.group(), child -> child.pipeline().addLast(new Recorder()));
    Channel channel = Wires.connect(client.group(), "server", new Recorder());
    channel.eventLoop().execute(() -> channel.write(TestStream.buffer(0, 10_000)));
    sim.runFor(ofSeconds(1));
    assertThat(client.queuedBytes()).isGreaterThanOrEqualTo(10_000);
    channel.flush();
    sim.runFor(ofSeconds(1));
    assertThat(client.queuedBytes()).isZero();
  }
}
