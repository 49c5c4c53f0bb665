package io.eddy.micrometer;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.monitor.ChannelStats;
import io.eddy.monitor.Incident;
import io.eddy.monitor.LoopStats;
import io.eddy.monitor.MemoryStats;
import io.eddy.monitor.MonitoredLoop;
import io.micrometer.core.instrument.Measurement;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Chosen figures and incidents reach the right meters. */
class BindingTest {
  private static final long SECOND = 1_000_000_000;

  private final MockClock clock = new MockClock();
  private final MeterRegistry registry = new SimpleMeterRegistry(SimpleConfig.DEFAULT, clock);
  private final Binding binding = new Binding(registry, () -> new MemoryStats(21, 22, 23, 24, 25));

  /** Each of its figures has a different value. */
  private record Loop(String name, long budgetUsed, long budget, AtomicInteger snapshots)
      implements MonitoredLoop {
    @Override
    public LoopStats stats() {
      snapshots.incrementAndGet();
      return new LoopStats(
          name,
          "nio",
          SECOND,
          2 * SECOND,
          3 * SECOND,
          4,
          5,
          6,
          7 * SECOND,
          8,
          9,
          10,
          11,
          12,
          13,
          14,
          budgetUsed,
          budget,
          17,
          18,
          19,
          20);
    }

    @Override
    public List<ChannelStats> queues() {
      return List.of();
    }
  }

  private Loop start(String name, long budgetUsed, long budget) {
    var loop = new Loop(name, budgetUsed, budget, new AtomicInteger());
    binding.loopStarted(loop);
    return loop;
  }

  /** Sums over loops, by name and by any other tag's value. Zeros are left out. */
  private Map<String, Long> scrape() {
    clock.add(Figures.SCRAPE);
    Map<String, Long> sums = new TreeMap<>();
    for (Meter meter : registry.getMeters()) {
      var key = new StringJoiner(" ").add(meter.getId().getName());
      Stream.of("phase", "cause", "handler")
          .map(meter.getId()::getTag)
          .filter(Objects::nonNull)
          .forEach(key::add);
      for (Measurement part : meter.measure()) {
        String name =
            meter.getId().getType() == Meter.Type.TIMER
                ? key + " " + part.getStatistic()
                : key.toString();
        if (part.getValue() != 0) sums.merge(name, (long) part.getValue(), Long::sum);
      }
    }
    return sums;
  }

  @Test
  void everyFigureHasItsMeter() {
    start("only", 15, 16);
    assertThat(scrape())
        .containsOnly(
            entry("eddy.loop.time idle", 1L),
            entry("eddy.loop.time io", 2L),
            entry("eddy.loop.time tasks", 3L),
            entry("eddy.loop.tasks.run", 4L),
            entry("eddy.loop.tasks.queued", 5L),
            entry("eddy.loop.tasks.wait COUNT", 6L),
            entry("eddy.loop.tasks.wait TOTAL_TIME", 7L),
            entry("eddy.loop.timers", 8L),
            entry("eddy.loop.channels.registered", 9L),
            entry("eddy.loop.channels.paused", 10L),
            entry("eddy.loop.channels.stalled", 11L),
            entry("eddy.loop.read", 12L),
            entry("eddy.loop.written", 13L),
            entry("eddy.loop.writes.queued", 14L),
            entry("eddy.write.budget.used", 15L),
            entry("eddy.write.budget.limit", 16L),
            entry("eddy.loop.wakeups", 17L),
            entry("eddy.loop.selector.rebuilds", 18L),
            entry("eddy.loop.blocks", 19L),
            entry("eddy.loop.evictions", 20L),
            entry("eddy.pool.used", 21L),
            entry("eddy.pool.reserved", 22L),
            entry("eddy.pool.limit", 23L),
            entry("eddy.pool.fallbacks", 24L),
            entry("eddy.pool.leaked", 25L));
  }

  @Test
  void aScrapeTakesOneSnapshotOfEachLoop() {
    List<Loop> loops = List.of(start("a", 0, 1), start("b", 0, 1));
    for (int round = 0; round < 3; round++) {
      loops.forEach(loop -> loop.snapshots.set(0));
      scrape();
      assertThat(loops).allSatisfy(loop -> assertThat(loop.snapshots).hasValue(1));
    }
  }

  @Test
  void aSharedBudgetCountsOnceAndTheFullestIsShown() {
    start("a", 300, 1000);
    start("b", 300, 1000);
    var shared = Map.of("eddy.write.budget.used", 300L, "eddy.write.budget.limit", 1000L);
    assertThat(scrape()).containsAllEntriesOf(shared);
    Loop apart = start("c", 90, 100);
    assertThat(scrape())
        .contains(entry("eddy.write.budget.used", 90L), entry("eddy.write.budget.limit", 100L));
    binding.loopEnded(apart);
    assertThat(scrape()).containsAllEntriesOf(shared);
  }

  @Test
  void incidentsAreCountedByCause() {
    binding.happened(new Incident.ReadPaused("a", "one", Incident.ReadPaused.Pile.RELAYED_WRITES));
    binding.happened(new Incident.ReadPaused("b", "two", Incident.ReadPaused.Pile.RELAYED_WRITES));
    binding.happened(new Incident.ReadPaused("a", "one", Incident.ReadPaused.Pile.HANDLER_BACKLOG));
    binding.happened(new Incident.Evicted("a", "one", Incident.Evicted.Cause.SLOW_PEER, 9));
    assertThat(scrape().entrySet())
        .filteredOn(sum -> sum.getKey().startsWith("eddy.channel."))
        .containsOnly(
            entry("eddy.channel.pauses relayed_writes", 2L),
            entry("eddy.channel.pauses handler_backlog", 1L),
            entry("eddy.channel.evictions slow_peer", 1L));
  }

  @Test
  void handlersPastTheBoundShareOneTagAndLoseNoCount() {
    for (int i = 0; i < IncidentCounters.MOST_HANDLERS + 50; i++)
      binding.happened(new Incident.Leaked("Handler" + i, 2, 64));
    binding.happened(new Incident.Leaked("Handler0", 1, 64));
    assertThat(registry.find("eddy.handler.leaks").meters())
        .hasSize(IncidentCounters.MOST_HANDLERS + 1);
    assertThat(scrape())
        .contains(
            entry("eddy.handler.leaks Handler0", 3L),
            entry("eddy.handler.leaks other", 100L),
            entry("eddy.handler.leaked other", 50 * 64L));
  }

  @Test
  void anIncidentThatArrivesAfterTheCloseAddsNoMeter() {
    binding.close();
    binding.happened(new Incident.Leaked("Late", 1, 64));
    assertThat(registry.getMeters()).isEmpty();
  }
}
