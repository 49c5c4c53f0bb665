package io.eddy.cli.top;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;

/** What one loop did between two of its {@code io.eddy.Loop} events. */
record LoopSpan(RecordedEvent earlier, RecordedEvent later) {
  String name() {
    return later.getString("loop");
  }

  long now(String field) {
    return later.getLong(field);
  }

  long growth(String field) {
    return later.getLong(field) - earlier.getLong(field);
  }

  /** False if the name has passed to a new loop, whose counts began again. */
  boolean isOneLoop() {
    return Stream.of("idleTime", "ioTime", "taskTime", "bytesRead", "bytesWritten", "wakeUps")
        .allMatch(field -> growth(field) >= 0);
  }

  long perSecond(String field) {
    long nanos = Duration.between(earlier.getStartTime(), later.getStartTime()).toNanos();
    return Math.round(growth(field) * 1e9 / Math.max(1, nanos));
  }

  double share(String time) {
    long all = growth("idleTime") + growth("ioTime") + growth("taskTime");
    return (double) growth(time) / Math.max(1, all);
  }

  double busyShare() {
    return share("ioTime") + share("taskTime");
  }

  /** Empty if no sampled task has reached the head of the queue. */
  OptionalLong taskWaitNanos() {
    long samples = growth("taskWaitSamples");
    return samples <= 0 ? OptionalLong.empty() : OptionalLong.of(growth("taskWaitTime") / samples);
  }
}
