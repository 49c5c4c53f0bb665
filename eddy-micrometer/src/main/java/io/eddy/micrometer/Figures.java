package io.eddy.micrometer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Meters that read from one snapshot. The registry holds this only weakly. */
final class Figures<T> {
  /** A registry does not say when a scrape begins, so readings this close count as one scrape. */
  static final Duration SCRAPE = Duration.ofMillis(500);

  private final MeterRegistry registry;
  private final Tags tags;
  private final Supplier<T> source;
  private final List<Meter> meters = new CopyOnWriteArrayList<>();

  // Guarded by this.
  private @Nullable T snapshot;
  private long takenAt;

  Figures(MeterRegistry registry, Tags tags, Supplier<T> source) {
    this.registry = registry;
    this.tags = tags;
    this.source = source;
  }

  synchronized T snapshot() {
    long now = registry.config().clock().monotonicTime();
    if (snapshot == null || now - takenAt >= SCRAPE.toNanos()) {
      snapshot = source.get();
      takenAt = now;
    }
    return snapshot;
  }

  void gauge(String name, @Nullable String unit, String description, ToDoubleFunction<T> figure) {
    meters.add(
        Gauge.builder(name, this, it -> figure.applyAsDouble(it.snapshot()))
            .baseUnit(unit)
            .description(description)
            .tags(tags)
            .register(registry));
  }

  void counter(
      String name,
      @Nullable String unit,
      String description,
      ToDoubleFunction<T> total,
      String... moreTags) {
    meters.add(
        FunctionCounter.builder(name, this, it -> total.applyAsDouble(it.snapshot()))
            .baseUnit(unit)
            .description(description)
            .tags(tags.and(moreTags))
            .register(registry));
  }

  void timer(String name, String description, ToLongFunction<T> count, ToDoubleFunction<T> nanos) {
    meters.add(
        FunctionTimer.builder(
                name,
                this,
                it -> count.applyAsLong(it.snapshot()),
                it -> nanos.applyAsDouble(it.snapshot()),
                NANOSECONDS)
            .description(description)
            .tags(tags)
            .register(registry));
  }

  void close() {
    meters.forEach(registry::remove);
  }
}
