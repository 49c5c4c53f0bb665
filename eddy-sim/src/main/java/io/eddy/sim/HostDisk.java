package io.eddy.sim;

import io.eddy.sim.Moments.Moment;
import io.eddy.sim.disk.Disk;
import java.io.IOException;
import java.time.Instant;

/** Ties a host's {@link Disk} to virtual time. */
final class HostDisk implements Disk.Machine {
  private static final long FASTEST_FORCE_NANOS = 100_000;
  private static final long SLOWEST_FORCE_NANOS = 1_000_000;

  final Disk files = new Disk(this);

  /** What the faults in force add to each force. */
  long extraNanos;

  private final Engine engine;
  private final Host host;

  HostDisk(Engine engine, Host host) {
    this.engine = engine;
    this.host = host;
  }

  @Override
  public void checkAccess() throws IOException {
    engine.checkThread();
    // A finally block of the dead process must not tidy up after the crash.
    if (engine.isUnwinding()) throw new IOException("The simulated host has gone down");
  }

  @Override
  public Instant now() {
    return host.timeOfDay.instant();
  }

  @Override
  public void wrote() {
    engine.moments.reached(Moment.WRITE, host);
  }

  /** Only the host's own code waits, so that a test can prepare files without running anything. */
  @Override
  public void force(Runnable effect) {
    if (engine.runningHost() == host) {
      long nanos = extraNanos + engine.random.nextLong(FASTEST_FORCE_NANOS, SLOWEST_FORCE_NANOS);
      engine.stall("a file has been forced", nanos);
    }
    effect.run();
    engine.moments.reached(Moment.FORCE, host);
  }
}
