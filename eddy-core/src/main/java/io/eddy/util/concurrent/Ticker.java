package io.eddy.util.concurrent;

/**
 * The clock that an executor's timers follow. Tests and simulations supply their own. Any thread
 * may call it.
 */
@FunctionalInterface
public interface Ticker {
  /** Nanoseconds since some fixed moment in the past: never negative, and never going back. */
  long nanoTime();

  /** The real clock, which follows {@code System.nanoTime()}. */
  static Ticker systemTicker() {
    return SystemTicker.INSTANCE;
  }
}
