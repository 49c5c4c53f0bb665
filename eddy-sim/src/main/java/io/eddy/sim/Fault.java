package io.eddy.sim;

import java.time.Duration;
import java.util.Set;

/**
 * A fault that is in force until it is ended, here or by {@link Simulation#heal}. Only the
 * simulation's thread may call it.
 */
public final class Fault {
  boolean isOutage;

  private final Engine engine;
  private final Set<Fault> inForce;
  private final Trace.Mark mark;
  private final Runnable undo;

  Fault(Engine engine, Set<Fault> inForce, Trace.Mark mark, Runnable undo) {
    this.engine = engine;
    this.inForce = inForce;
    this.mark = mark;
    this.undo = undo;
  }

  /** Heals, releases, resumes or restarts. A second call does nothing. */
  public void end() {
    engine.checkUsable();
    if (!inForce.remove(this)) return;
    mark.end = engine.now();
    undo.run();
  }

  /** Ends the fault this long from now. */
  public void endAfter(Duration delay) {
    engine.checkUsable();
    engine.agenda.after(Simulation.nanos(delay), this::end);
  }

  @Override
  public String toString() {
    return mark.text;
  }
}
