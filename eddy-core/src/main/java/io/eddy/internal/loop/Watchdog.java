package io.eddy.internal.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.internal.memory.BlockPool;
import io.eddy.internal.monitor.Flight;
import io.eddy.internal.monitor.FlightEvents;
import io.eddy.internal.monitor.Observers;
import io.eddy.monitor.MonitoredLoop;
import io.eddy.util.internal.Log;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one daemon thread that checks every loop for progress. It runs only while there are loops.
 */
final class Watchdog implements Runnable {
  private static final Log LOG = new Log(Watchdog.class);
  private static final long LONGEST_TICK_NANOS = MILLISECONDS.toNanos(100);
  private static final long SHORTEST_TICK_NANOS = MILLISECONDS.toNanos(2);
  private static final int TICKS_TO_REPORT = 5;

  private static @Nullable Thread thread; // guarded by the class

  private @Nullable Runnable stopFigures;

  private Watchdog() {}

  /** Call it on the loop's thread. */
  static synchronized WatchedLoop watch(Reactor loop, long blockedNanos) {
    var watched = new WatchedLoop(loop, unusedName(), blockedNanos);
    Observers.started(watched);
    if (thread == null) start();
    return watched;
  }

  private static String unusedName() {
    Set<String> taken = new HashSet<>();
    for (MonitoredLoop loop : Observers.loops()) taken.add(loop.name());
    String own = Thread.currentThread().getName();
    String stem = own.isEmpty() ? "loop" : own;
    String name = stem;
    for (int number = 2; taken.contains(name); number++) name = stem + '#' + number;
    return name;
  }

  static synchronized void forget(WatchedLoop watched) {
    Observers.ended(watched);
    if (Observers.loops().isEmpty()) LockSupport.unpark(thread);
  }

  private static void start() {
    try {
      var fresh = new Thread(null, new Watchdog(), "eddy-watchdog", 0, false);
      fresh.setDaemon(true);
      fresh.start();
      thread = fresh;
    } catch (OutOfMemoryError noThreads) {
      LOG.warn("Blocked loops will not be reported, because no thread could be started", noThreads);
    }
  }

  /** Returns whether the thread may end, which it may not if a loop has just started. */
  private static synchronized boolean retire() {
    if (Observers.loops().isEmpty()) thread = null;
    return thread == null;
  }

  @Override
  public void run() {
    // Take the lock only once there are no loops, since a slow observer may hold it.
    while (!Observers.loops().isEmpty() || !retire()) {
      try {
        List<WatchedLoop> loops = new ArrayList<>();
        for (MonitoredLoop loop : Observers.loops()) loops.add((WatchedLoop) loop);
        tick(loops);
      } catch (Throwable failure) {
        LOG.warn("The watchdog failed, and will carry on", failure);
      }
    }
    BlockPool.reclaimLeaks();
    if (stopFigures != null) stopFigures.run();
  }

  private void tick(List<WatchedLoop> loops) {
    long tick = LONGEST_TICK_NANOS;
    for (WatchedLoop loop : loops) {
      if (loop.blockedNanos > 0)
        tick = Math.clamp(loop.blockedNanos / TICKS_TO_REPORT, SHORTEST_TICK_NANOS, tick);
    }
    long start = System.nanoTime();
    Thread.interrupted(); // A pending interrupt would end every park at once.
    LockSupport.parkNanos(tick);
    long slept = System.nanoTime() - start;
    // Don't count a tick that overslept: a GC pause or a debugger stops the loops too.
    long given = slept > tick + tick / 2 ? 0 : Math.min(slept, tick);
    for (WatchedLoop loop : loops) {
      loop.sampleTaskWait();
      loop.checkProgress(given);
    }
    BlockPool.reclaimLeaks();
    if (stopFigures == null && Flight.hasStarted())
      stopFigures = FlightEvents.offerFigures(BlockPool::stats);
  }
}
