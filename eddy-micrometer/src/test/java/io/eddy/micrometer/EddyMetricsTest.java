package io.eddy.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.testkit.Await;
import io.eddy.testkit.Garbage;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Faults planted on real loops are named by the meters. */
class EddyMetricsTest extends OnEveryDriver {
  private final MockClock clock = new MockClock();
  private final MeterRegistry registry = new SimpleMeterRegistry(SimpleConfig.DEFAULT, clock);
  private final EddyMetrics metrics = new EddyMetrics();
  private final CountDownLatch wake = new CountDownLatch(1);

  @BeforeEach
  void bind() {
    metrics.bindTo(registry);
  }

  @AfterEach
  void unbind() {
    wake.countDown();
    metrics.close();
  }

  /** The sum of the matching meters in a new scrape. */
  private double scrape(String name, String... tags) {
    clock.add(Figures.SCRAPE);
    return registry.find(name).tags(tags).meters().stream()
        .mapToDouble(meter -> meter.measure().iterator().next().getValue())
        .sum();
  }

  private void awaitPositive(String name, String... tags) {
    Await.until(name + List.of(tags) + " rises", () -> scrape(name, tags) > 0);
  }

  private static String start(EventLoopGroup group) throws Exception {
    return group.submit(() -> Thread.currentThread().getName()).get();
  }

  private final class Sleeper extends ChannelInboundHandlerAdapter {
    @Override
    public void channelActive(ChannelHandlerContext ctx) throws InterruptedException {
      wake.await();
    }
  }

  private static final class Dropper extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object unreleased) {
      ctx.close();
    }
  }

  @Test
  void aSleepingHandlerIsNamed() throws Exception {
    EventLoopGroup group = net.group(builder -> builder.reportBlockedAfter(Duration.ofMillis(50)));
    String loop = start(group);
    net.dial(net.serve(group, channel -> channel.pipeline().addLast(new Sleeper())));
    awaitPositive("eddy.handler.blocks", "handler", Sleeper.class.getName());
    assertThat(scrape("eddy.loop.blocks", "loop", loop)).isPositive();
    assertThat(scrape("eddy.handler.leaks")).isZero();
    group.execute(() -> {});
    assertThat(scrape("eddy.loop.tasks.queued", "loop", loop)).isPositive();
  }

  @Test
  void aLeakingHandlerIsNamed() throws Exception {
    double before = scrape("eddy.pool.leaked");
    Net.Wire wire = net.wire(net.loop(), channel -> channel.pipeline().addLast(new Dropper()));
    wire.peer().send(1);
    wire.channel().closeFuture().sync();
    Net.turns(wire.channel().eventLoop());
    Garbage.collect();
    awaitPositive("eddy.handler.leaked", "handler", Dropper.class.getName());
    assertThat(scrape("eddy.handler.leaks", "handler", Dropper.class.getName())).isEqualTo(1);
    assertThat(scrape("eddy.pool.leaked")).isEqualTo(before + 1);
  }

  @Test
  void aStalledPeerShowsOnItsOwnLoopUntilItIsEvicted() throws Exception {
    EventLoopGroup group = net.loop();
    String loop = start(group);
    String bystander = start(net.loop());
    Net.Wire wire = net.wire(group, channel -> channel.pipeline().addLast(Handlers.echo()));
    wire.channel().setOption(ChannelOption.READ_PAUSE_BYTES, 1 << 20);
    wire.channel().setOption(ChannelOption.READ_AHEAD_BYTES, 0);
    wire.peer().sendInBackground(32 * MB);

    awaitPositive("eddy.channel.stalls");
    awaitPositive("eddy.channel.pauses", "cause", "own_writes");
    awaitPositive("eddy.loop.channels.stalled", "loop", loop);
    awaitPositive("eddy.loop.channels.paused", "loop", loop);
    assertThat(scrape("eddy.loop.channels.stalled", "loop", bystander)).isZero();
    double queued = scrape("eddy.loop.writes.queued");
    assertThat(queued).isGreaterThan(MB / 2.0);
    // Both loops draw on this budget, which each reports to in steps of 256 KiB.
    assertThat(scrape("eddy.write.budget.used")).isBetween(queued - 256 * KB, queued + 256 * KB);

    wire.channel().setOption(ChannelOption.PAUSE_TIMEOUT_MILLIS, 1);
    awaitPositive("eddy.channel.evictions", "cause", "stalled_peer");
    assertThat(scrape("eddy.channel.evictions")).isEqualTo(1);
    assertThat(scrape("eddy.loop.evictions", "loop", loop)).isEqualTo(1);
    assertThat(registry.getMeters())
        .flatMap(meter -> meter.getId().getTags())
        .map(Tag::getKey)
        .isSubsetOf("loop", "driver", "phase", "cause", "handler");
  }

  @Test
  void metersComeAndGoWithTheirLoop() throws Exception {
    int withoutLoops = registry.getMeters().size();
    EventLoopGroup group = net.loop();
    String loop = start(group);
    net.wire(group, channel -> channel.pipeline().addLast(Handlers.echo())).peer().roundTrip(700);
    Net.turns(group);
    Garbage.collect(); // A registry holds what it measures only weakly.
    assertThat(scrape("eddy.loop.read", "loop", loop, "driver", transport.toString()))
        .isEqualTo(700);
    assertThat(scrape("eddy.pool.limit")).isPositive();
    group.shutdownNow();
    group.terminationFuture().sync();
    assertThat(registry.find("eddy.loop.read").meters()).isEmpty();
    assertThat(registry.getMeters())
        .filteredOn(meter -> meter.getId().getTag("handler") == null)
        .hasSize(withoutLoops);
  }

  @Test
  void aLateRegistrySeesRunningLoopsAndClosingEmptiesAll() throws Exception {
    String loop = start(net.loop());
    var late = new SimpleMeterRegistry();
    metrics.bindTo(late);
    metrics.bindTo(late);
    assertThat(late.find("eddy.loop.time").tag("loop", loop).meters()).hasSize(3);
    metrics.close();
    start(net.loop());
    assertThat(late.getMeters()).isEmpty();
    assertThat(registry.getMeters()).isEmpty();
  }
}
