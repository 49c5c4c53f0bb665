package io.eddy.micrometer;

import static io.micrometer.core.instrument.binder.BaseUnits.BUFFERS;
import static io.micrometer.core.instrument.binder.BaseUnits.BYTES;

import io.eddy.monitor.Incident;
import io.eddy.monitor.LoopStats;
import io.eddy.monitor.MemoryStats;
import io.eddy.monitor.MonitoredLoop;
import io.eddy.monitor.Observer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Keeps one registry's meters in step with the process. */
final class Binding implements Observer {
  private final MeterRegistry registry;
  private final Map<MonitoredLoop, Figures<LoopStats>> loops = new ConcurrentHashMap<>();
  private final Figures<MemoryStats> pool;
  private final Figures<Budget> budget;
  private final IncidentCounters incidents;

  private record Budget(long usedBytes, long limitBytes) {
    double share() {
      return (double) usedBytes / limitBytes;
    }
  }

  Binding(MeterRegistry registry, Supplier<MemoryStats> memory) {
    this.registry = registry;
    incidents = new IncidentCounters(registry);
    pool = new Figures<>(registry, Tags.empty(), memory);
    pool.gauge(
        "eddy.pool.used",
        BYTES,
        "Pooled memory in buffers, rings and caches",
        MemoryStats::usedBytes);
    pool.gauge(
        "eddy.pool.reserved",
        BYTES,
        "Direct memory that the pool holds",
        MemoryStats::reservedBytes);
    pool.gauge(
        "eddy.pool.limit", BYTES, "Direct memory that the pool may hold", MemoryStats::limitBytes);
    pool.counter(
        "eddy.pool.fallbacks",
        BUFFERS,
        "Buffers put on the heap because the pool was full",
        MemoryStats::heapFallbacks);
    pool.counter(
        "eddy.pool.leaked",
        BUFFERS,
        "Buffers dropped without a release",
        MemoryStats::leakedBuffers);
    budget = new Figures<>(registry, Tags.empty(), this::fullestBudget);
    budget.gauge(
        "eddy.write.budget.used", BYTES, "Queued writes in the fullest budget", Budget::usedBytes);
    budget.gauge(
        "eddy.write.budget.limit", BYTES, "The size of the fullest budget", Budget::limitBytes);
  }

  /** Loops share budgets, so a series for each loop would add up to too much. */
  private Budget fullestBudget() {
    return loops.values().stream()
        .map(Figures::snapshot)
        .map(loop -> new Budget(loop.budgetUsedBytes(), loop.budgetBytes()))
        .max(Comparator.comparingDouble(Budget::share).thenComparingLong(Budget::limitBytes))
        .orElse(new Budget(0, 0));
  }

  @Override
  public void loopStarted(MonitoredLoop loop) {
    loops.put(loop, LoopMeters.register(registry, loop));
  }

  @Override
  public void loopEnded(MonitoredLoop loop) {
    Figures<LoopStats> figures = loops.remove(loop);
    if (figures != null) figures.close();
  }

  @Override
  public void happened(Incident incident) {
    incidents.count(incident);
  }

  /** Call it once no more loops will be announced. */
  void close() {
    loops.keySet().forEach(this::loopEnded);
    pool.close();
    budget.close();
    incidents.close();
  }
}
