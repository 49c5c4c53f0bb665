package io.eddy.sim;

import static io.eddy.sim.agent.Hook.Kind.BEFORE;
import static io.eddy.sim.agent.Hook.Kind.INSTEAD;
import static io.eddy.sim.agent.Hook.Programs.ALL;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.sim.agent.Hook;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Gives each host its own clocks. */
final class ClockHooks {
  /** Later than any real reading, so that no time since one is negative. */
  private static final long NANO_ORIGIN = 1L << 58;

  /** Code that reads a clock this often, while no time passes, is waiting for it to move. */
  private static final int SPINNING_READS = 20_000;

  private static final long SPIN_NANOS = MILLISECONDS.toNanos(1);

  /** Eddy's classes that keep times for the whole JVM. */
  private static final String SHARED = "io/\\w+/(util/internal/Log|internal/memory/.*)";

  private ClockHooks() {}

  @Hook(
      kind = INSTEAD,
      at = "java/lang/System.nanoTime",
      inJdk = Hooks.TIMEKEEPERS,
      inPrograms = ALL,
      except = SHARED)
  static long nanoTime() {
    Scheduler scheduler = Scheduler.current();
    return scheduler == null ? System.nanoTime() : NANO_ORIGIN + read(scheduler).now();
  }

  @Hook(
      kind = INSTEAD,
      at = "java/lang/System.currentTimeMillis",
      inJdk = Hooks.TIMEKEEPERS,
      inPrograms = ALL)
  static long currentTimeMillis() {
    Instant now = currentInstant();
    return now == null ? System.currentTimeMillis() : now.toEpochMilli();
  }

  @Hook(kind = BEFORE, at = "java/time/Clock.currentInstant")
  static @Nullable Instant currentInstant() {
    Scheduler scheduler = Scheduler.current();
    return scheduler == null ? null : read(scheduler).timeOfDay();
  }

  private static Engine read(Scheduler scheduler) {
    long now = scheduler.engine.now();
    if (scheduler.lastClockRead != now) scheduler.clockReads = 0;
    scheduler.lastClockRead = now;
    if (++scheduler.clockReads % SPINNING_READS == 0) scheduler.giveWay(SPIN_NANOS);
    return scheduler.engine;
  }
}
