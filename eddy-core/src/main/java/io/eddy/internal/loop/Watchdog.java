package io.eddy.internal.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.internal.memory.BlockPool;
import io.eddy.internal.monitor.Flight;
import io.eddy.internal.monitor.FlightEvents;
import io.eddy.internal.monitor.Observers;
import io.eddy.util.internal.Log;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The one daemon thread that looks in on every loop. It runs only while there are any. */
final class Watchdog implements Runnable {
  private static final Log LOG = new Log(Watchdog.class);
  private static final long LONGEST_TICK_NANOS = MILLISECONDS.toNanos(100);
  private static final long SHORTEST_TICK_NANOS = MILLISECONDS.toNanos(2);
  private static final int TICKS_TO_REPORT = 5;

  // Guarded by the class.
  private static final Map<String, WatchedLoop> LOOPS = new LinkedHashMap<>();
  private static @Nullable Thread thread;

  private @Nullable Runnable stopFigures;

  private Watchdog() {}

  /** Call it on the loop's thread. */
  static WatchedLoop watch(Reactor loop, long blockedNanos) {
    WatchedLoop watched;
    synchronized (Watchdog.class) {
      String stem = Thread.currentThread().getName();
      String name = stem.isEmpty() ? "loop" : stem;
      for (int number = 2; LOOPS.containsKey(name); number++) name = stem + '#' + number;
      watched = new WatchedLoop(loop, name, blockedNanos);
      LOOPS.put(name, watched);
      if (thread == null) start();
    }
    Observers.started(watched);
    return watched;
  }

  static void forget(WatchedLoop watched) {
    Observers.ended(watched);
    synchronized (Watchdog.class) {
      LOOPS.remove(watched.name());
      if (LOOPS.isEmpty()) LockSupport.unpark(thread);
    }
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

  /** With no loops left, it also gives up the thread's duty. */
  private static synchronized List<WatchedLoop> loopsOrRetire() {
    if (LOOPS.isEmpty()) thread = null;
    return List.copyOf(LOOPS.values());
  }

  @Override
  public void run() {
    for (var loops = loopsOrRetire(); !loops.isEmpty(); loops = loopsOrRetire()) {
      try {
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
    Thread.interrupted(); // It would end every wait at once.
    LockSupport.parkNanos(tick);
    long slept = System.nanoTime() - start;
    // What held this thread up, such as the collector or a debugger, held the loops up too.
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
