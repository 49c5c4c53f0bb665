package io.eddy.micrometer;

import static java.util.Objects.requireNonNull;

import io.eddy.monitor.Monitor;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.IdentityHashMap;

/**
 * Meters for every loop of the process, for its memory, and for its incidents. Loops gain meters as
 * they start, and lose them as they end. Any thread may call it.
 *
 * {@snippet :
 * var registry = new io.micrometer.core.instrument.simple.SimpleMeterRegistry(); // or your own
 * new EddyMetrics().bindTo(registry);
 * }
 *
 * <p>A registry needs only one. It stays bound, and reachable, until {@link #close()}.
 */
public final class EddyMetrics implements MeterBinder, AutoCloseable {
  private final IdentityHashMap<MeterRegistry, Binding> bindings =
      new IdentityHashMap<>(); // guarded by this

  public EddyMetrics() {}

  /** Does nothing for a registry that it is bound to already. */
  @Override
  public synchronized void bindTo(MeterRegistry registry) {
    if (bindings.containsKey(requireNonNull(registry, "registry"))) return;
    var binding = new Binding(registry, Monitor::memory);
    bindings.put(registry, binding);
    Monitor.addObserver(binding);
  }

  /** Removes its meters from every registry. */
  @Override
  public synchronized void close() {
    for (Binding binding : bindings.values()) {
      Monitor.removeObserver(binding);
      binding.close();
    }
    bindings.clear();
  }
}
