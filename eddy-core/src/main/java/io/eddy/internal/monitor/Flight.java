package io.eddy.internal.monitor;

import jdk.jfr.FlightRecorder;

/** Keeps the event classes, which are slow to load, out of a JVM that has never recorded. */
public final class Flight {
  /** A trimmed runtime that has Eddy on its class path may lack the module. */
  private static final boolean PRESENT = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private Flight() {}

  public static boolean hasStarted() {
    return PRESENT && FlightRecorder.isInitialized();
  }
}
