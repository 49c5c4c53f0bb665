package io.eddy.sim;

import static java.util.Objects.requireNonNull;

import io.eddy.internal.memory.WatchedStorage;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Finds the buffers that were dropped without a release. One that is merely unreleased may be in
 * use, and only the collector can tell. So each is held until a check, which makes the moment of a
 * failure depend on the seed alone, and a check that finds none unreleased costs no collection.
 */
final class BufferLeaks {
  private static final int FIRST_SWEEP = 256;
  private static final long FIRST_CHECK_BYTES = 64 << 20;

  /** What an unreleased buffer costs the heap beyond its bytes. */
  private static final int OVERHEAD = 160;

  private record Suspect(
      WeakReference<WatchedStorage> storage,
      Life owner,
      @Nullable String reader,
      @Nullable Throwable trace) {}

  private final Engine engine;
  private List<WatchedStorage> watched = new ArrayList<>();
  private int nextSweep = FIRST_SWEEP;
  private long nextCheckBytes = FIRST_CHECK_BYTES;
  private long bytesSinceSweep;
  private boolean allowed;

  BufferLeaks(Engine engine) {
    this.engine = engine;
  }

  void allow() {
    allowed = true;
    watched.clear();
  }

  void allocated(WatchedStorage storage) {
    if (allowed || engine.isUnwinding()) return;
    bytesSinceSweep += storage.capacity();
    if (watched.size() >= nextSweep || bytesSinceSweep > nextCheckBytes) keepMemoryBounded();
    storage.owner = engine.runningHost().life();
    watched.add(storage);
  }

  /** The test may have given its own buffers to that host, which then drops them. */
  void hostWentDown() {
    watched.removeIf(storage -> isExcused(storage) || ownerOf(storage).host.number == 0);
  }

  private void keepMemoryBounded() {
    // A new list, since storing into an old one costs the collector more than the copy.
    List<WatchedStorage> unreleased = new ArrayList<>(FIRST_SWEEP);
    for (WatchedStorage storage : watched) {
      if (!isExcused(storage)) unreleased.add(storage);
    }
    watched = unreleased;
    nextSweep = Math.max(FIRST_SWEEP, 2 * watched.size());
    bytesSinceSweep = 0;
    long bytes = 0;
    for (WatchedStorage storage : watched) bytes += storage.capacity() + OVERHEAD;
    if (bytes < nextCheckBytes) return;
    nextCheckBytes = 2 * bytes;
    check();
  }

  private static Life ownerOf(WatchedStorage storage) {
    return (Life) requireNonNull(storage.owner);
  }

  private static boolean isExcused(WatchedStorage storage) {
    return storage.isFreed() || ownerOf(storage).isOver();
  }

  /** Fails the run if a buffer has leaked. */
  void check() {
    List<Suspect> suspects = letGo();
    if (suspects.isEmpty()) return;
    collectGarbage();
    List<Suspect> leaked = new ArrayList<>();
    for (Suspect suspect : suspects) {
      WatchedStorage inUse = suspect.storage.get();
      if (inUse == null) leaked.add(suspect);
      else watched.add(inUse);
    }
    if (!leaked.isEmpty()) engine.fail(report(leaked.getFirst(), leaked.size()));
  }

  private List<Suspect> letGo() {
    List<Suspect> suspects = new ArrayList<>();
    for (WatchedStorage each : watched) {
      if (!isExcused(each))
        suspects.add(
            new Suspect(new WeakReference<>(each), ownerOf(each), each.reader, each.trace));
    }
    watched.clear();
    return suspects;
  }

  /** Unlike {@code System.gc()}, no flag of the JVM turns this off. */
  private static void collectGarbage() {
    try {
      ManagementFactory.getPlatformMBeanServer()
          .invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"), "gcRun", null, null);
    } catch (JMException missing) {
      throw new IllegalStateException(
          "This JVM cannot be asked to collect garbage. Call sim.allowLeaks().", missing);
    }
  }

  private static SimulationFailure report(Suspect first, int count) {
    String clue =
        first.reader != null
            ? first.reader + " was the last handler to read it"
            : first.trace != null
                ? "the cause shows where it came from"
                : "-Dio.eddy.leakDetection.level=paranoid shows where it came from";
    return new SimulationFailure(
        ("%d buffer(s) were dropped without release(). The first was on %s, and %s. If that is meant"
                + " to happen, call sim.allowLeaks().")
            .formatted(count, first.owner.host, clue),
        first.trace);
  }
}
