package io.eddy.sim;

import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** A host's time of day: virtual time, plus the error of each clock fault that is in force. */
final class HostClock implements InstantSource {
  /** Fixed, so that a seed gives the same run on any day. */
  static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private final Agenda agenda;
  private final List<LongSupplier> errors = new ArrayList<>();

  HostClock(Agenda agenda) {
    this.agenda = agenda;
  }

  @Override
  public Instant instant() {
    Instant time = START.plusNanos(agenda.nanoTime());
    for (LongSupplier error : errors) time = time.plusNanos(error.getAsLong());
    return time;
  }

  /** Adds an error in nanoseconds, and returns what removes it. */
  Runnable add(LongSupplier error) {
    errors.add(error);
    return () -> errors.remove(error);
  }
}
