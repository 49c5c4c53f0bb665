package io.eddy.internal.memory;

import io.eddy.internal.monitor.Frames;
import io.eddy.internal.monitor.Observers;
import io.eddy.monitor.Incident;
import io.eddy.util.internal.Log;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Reports the blocks that were dropped without a release, by who had them. */
final class Leaks {
  private static final Log LOG = new Log(BlockPool.class);

  /**
   * Whether to record where every block is taken and touched, which is slow. Loops may see a change
   * late.
   */
  static boolean tracing = "paranoid".equalsIgnoreCase(levelProperty());

  private static final int SAMPLE_ONE_IN = 64;
  private static final int SAMPLES_AFTER_A_LEAK = 4096;

  /**
   * After a leak that no handler had read, some blocks are traced. A race only makes the count
   * inexact.
   */
  private static int samplesLeft;

  /** By culprit. Guarded by the class. */
  private static Map<String, Tally> unreported = new HashMap<>();

  private static final class Tally {
    boolean wasRead;
    @Nullable Throwable trace;
    int buffers;
    long bytes;
  }

  private Leaks() {}

  /** The bridge replaces it, to read Netty's property too. */
  static @Nullable String levelProperty() {
    return System.getProperty("io.eddy.leakDetection.level");
  }

  static void taken(Block block) {
    if (!tracing) {
      if (samplesLeft <= 0 || ThreadLocalRandom.current().nextInt(SAMPLE_ONE_IN) != 0) return;
      samplesLeft--;
    }
    block.tracker.trace = new Throwable("Allocated here");
  }

  /** Runs no user code. */
  static synchronized void found(Block.Tracker leak) {
    Throwable trace = leak.trace;
    String culprit = leak.reader;
    if (culprit == null)
      culprit =
          trace == null ? Incident.UNKNOWN : Frames.firstOfProgram(List.of(trace.getStackTrace()));
    if (culprit.equals(Incident.UNKNOWN)) samplesLeft = SAMPLES_AFTER_A_LEAK;
    Tally tally = unreported.computeIfAbsent(culprit, _ -> new Tally());
    tally.wasRead |= leak.reader != null;
    if (trace != null) tally.trace = trace;
    tally.buffers++;
    tally.bytes += leak.slab.blockSize;
  }

  private static synchronized Map<String, Tally> takeUnreported() {
    if (unreported.isEmpty()) return Map.of();
    Map<String, Tally> taken = unreported;
    unreported = new HashMap<>();
    return taken;
  }

  static void report() {
    for (var entry : takeUnreported().entrySet()) {
      Tally tally = entry.getValue();
      Observers.report(new Incident.Leaked(entry.getKey(), tally.buffers, tally.bytes));
      LOG.warn(
          "LEAK: "
              + tally.buffers
              + " buffer(s) became garbage without release(), which costs speed. "
              + blame(entry.getKey(), tally)
              + " Release what you consume, or use SimpleChannelInboundHandler.",
          tally.trace);
    }
  }

  private static String blame(String culprit, Tally tally) {
    if (tally.wasRead) return culprit + " was the last handler to read them.";
    return tally.trace != null
        ? "They came from " + culprit + '.'
        : "No handler had read them. Some allocations are now traced, and -Dio.eddy.leakDetection.level=paranoid traces all.";
  }
}
