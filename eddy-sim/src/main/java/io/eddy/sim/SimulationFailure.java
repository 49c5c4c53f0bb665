package io.eddy.sim;

import org.jspecify.annotations.Nullable;

/** A simulation is stuck, out of time or misused, or a test failed in it. */
public final class SimulationFailure extends AssertionError {
  private static final long serialVersionUID = 1;

  /** Makes a failure. The cause is what the simulated code threw, if anything. */
  public SimulationFailure(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
