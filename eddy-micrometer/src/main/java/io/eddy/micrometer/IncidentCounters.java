package io.eddy.micrometer;

import static io.micrometer.core.instrument.binder.BaseUnits.BUFFERS;
import static io.micrometer.core.instrument.binder.BaseUnits.BYTES;
import static java.util.Objects.requireNonNull;

import io.eddy.monitor.Incident;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts incidents by handler or by cause, and never by channel. Any thread may call it. */
final class IncidentCounters {
  static final int MOST_HANDLERS = 100;
  static final String OTHER_HANDLERS = "other";

  private record Faults(Counter blocks, Counter leakedBuffers, Counter leakedBytes) {}

  private final MeterRegistry registry;

  // These exist from the start, so that a rate shows the first incident, and loops take no lock.
  private final Counter stalls;
  private final Map<Incident.ReadPaused.Pile, Counter> pauses;
  private final Map<Incident.Evicted.Cause, Counter> evictions;

  // Guarded by this.
  private final Map<String, Faults> handlers = new HashMap<>();
  private final List<Meter> meters = new ArrayList<>();
  private boolean closed;

  IncidentCounters(MeterRegistry registry) {
    this.registry = registry;
    stalls = counter("eddy.channel.stalls", null, "Times that a peer stopped reading");
    pauses =
        byCause(
            Incident.ReadPaused.Pile.class, "eddy.channel.pauses", "Times that reading was paused");
    evictions =
        byCause(
            Incident.Evicted.Cause.class,
            "eddy.channel.evictions",
            "Channels closed because of their queued writes");
  }

  void count(Incident incident) {
    switch (incident) {
      case Incident.PeerStalled _ -> stalls.increment();
      case Incident.ReadPaused it -> requireNonNull(pauses.get(it.cause())).increment();
      case Incident.Evicted it -> requireNonNull(evictions.get(it.cause())).increment();
      case Incident.LoopBlocked it -> blame(it.handler(), faults -> faults.blocks.increment());
      case Incident.LoopUnblocked _ -> {}
      case Incident.Leaked it ->
          blame(
              it.handler(),
              faults -> {
                faults.leakedBuffers.increment(it.buffers());
                faults.leakedBytes.increment((double) it.bytes());
              });
    }
  }

  private synchronized void blame(String handler, Consumer<Faults> count) {
    if (closed) return; // An incident can be on its way as the observer is removed.
    boolean named = handlers.size() < MOST_HANDLERS || handlers.containsKey(handler);
    count.accept(handlers.computeIfAbsent(named ? handler : OTHER_HANDLERS, this::faultsOf));
  }

  private Faults faultsOf(String handler) {
    String[] tag = {"handler", handler};
    return new Faults(
        counter("eddy.handler.blocks", null, "Callbacks that kept a loop for too long", tag),
        counter("eddy.handler.leaks", BUFFERS, "Buffers dropped without a release", tag),
        counter("eddy.handler.leaked", BYTES, "Memory in buffers dropped without a release", tag));
  }

  private <C extends Enum<C>> Map<C, Counter> byCause(
      Class<C> causes, String name, String description) {
    Map<C, Counter> counters = new EnumMap<>(causes);
    for (C cause : EnumSet.allOf(causes))
      counters.put(
          cause, counter(name, null, description, "cause", cause.name().toLowerCase(Locale.ROOT)));
    return counters;
  }

  private synchronized Counter counter(
      String name, @Nullable String unit, String description, String... tags) {
    Counter counter =
        Counter.builder(name).baseUnit(unit).description(description).tags(tags).register(registry);
    meters.add(counter);
    return counter;
  }

  synchronized void close() {
    closed = true;
    meters.forEach(registry::remove);
  }
}
