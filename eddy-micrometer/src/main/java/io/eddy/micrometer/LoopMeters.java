package io.eddy.micrometer;

import static io.micrometer.core.instrument.binder.BaseUnits.BYTES;

import io.eddy.monitor.LoopStats;
import io.eddy.monitor.MonitoredLoop;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.function.ToLongFunction;

/** The meters of one loop. */
final class LoopMeters {
  private LoopMeters() {}

  static Figures<LoopStats> register(MeterRegistry registry, MonitoredLoop monitored) {
    Tags tags = Tags.of("loop", monitored.name(), "driver", monitored.stats().driver());
    var loop = new Figures<>(registry, tags, monitored::stats);

    phase(loop, "idle", LoopStats::idleNanos);
    phase(loop, "io", LoopStats::ioNanos);
    phase(loop, "tasks", LoopStats::taskNanos);
    loop.counter(
        "eddy.loop.blocks",
        null,
        "Callbacks that kept the loop for too long",
        LoopStats::timesBlocked);
    loop.counter(
        "eddy.loop.wakeups", null, "Times that another thread woke the loop", LoopStats::wakeUps);
    loop.counter(
        "eddy.loop.selector.rebuilds", null, "Selectors replaced", LoopStats::selectorRebuilds);

    loop.counter("eddy.loop.tasks.run", null, "Tasks and timers run", LoopStats::tasksRun);
    loop.gauge("eddy.loop.tasks.queued", null, "Tasks waiting to run", LoopStats::queuedTasks);
    loop.timer(
        "eddy.loop.tasks.wait",
        "Sampled waits of the last task in the queue",
        LoopStats::taskWaitSamples,
        LoopStats::taskWaitNanos);
    loop.gauge("eddy.loop.timers", null, "Timers that are not yet due", LoopStats::timers);

    loop.gauge(
        "eddy.loop.channels.registered", null, "Channels, listeners included", LoopStats::channels);
    loop.gauge(
        "eddy.loop.channels.paused",
        null,
        "Channels kept from reading until a queue drains",
        LoopStats::pausedChannels);
    loop.gauge(
        "eddy.loop.channels.stalled",
        null,
        "Channels whose peer has stopped reading",
        LoopStats::stalledChannels);
    loop.counter(
        "eddy.loop.evictions",
        null,
        "Channels closed because of their queued writes",
        LoopStats::evictions);

    loop.counter("eddy.loop.read", BYTES, "Bytes received", LoopStats::bytesRead);
    loop.counter(
        "eddy.loop.written", BYTES, "Bytes that the kernel has taken", LoopStats::bytesWritten);
    loop.gauge(
        "eddy.loop.writes.queued", BYTES, "Memory held by queued writes", LoopStats::queuedBytes);
    return loop;
  }

  private static void phase(
      Figures<LoopStats> loop, String phase, ToLongFunction<LoopStats> nanos) {
    loop.counter(
        "eddy.loop.time",
        "seconds",
        "The loop's time, by what it was doing",
        stats -> nanos.applyAsLong(stats) / 1e9,
        "phase",
        phase);
  }
}
