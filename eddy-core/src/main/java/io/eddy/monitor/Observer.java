package io.eddy.monitor;

/**
 * Hears from {@link Monitor}. It is called on loops and other threads, at the same time, so it must
 * be quick and must not block. What it throws is logged.
 */
public interface Observer {
  /** A loop's thread has started, or was running when this observer was added. */
  default void loopStarted(MonitoredLoop loop) {}

  /** A loop's thread is ending, so drop any reference to the loop. */
  default void loopEnded(MonitoredLoop loop) {}

  /** Receives each incident, on the thread that noticed it. */
  default void happened(Incident incident) {}
}
