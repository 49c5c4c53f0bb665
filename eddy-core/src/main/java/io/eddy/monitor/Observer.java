package io.eddy.monitor;

/**
 * Hears from {@link Monitor}. It is called on loops and other threads, at the same time, so it must
 * be quick and must not block. What it throws is logged.
 */
public interface Observer {
  default void loopStarted(MonitoredLoop loop) {}

  default void loopEnded(MonitoredLoop loop) {}

  default void happened(Incident incident) {}
}
