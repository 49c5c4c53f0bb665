package io.eddy.internal.memory;

import io.eddy.internal.monitor.Frames;
import io.eddy.internal.monitor.Observers;
import io.eddy.monitor.Incident;
import io.eddy.util.internal.Log;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reports the blocks that were dropped without a release, by who had them. */
final class Leaks {
  private static final Log LOG = new Log(BlockPool.class);

  /** Whether to record where every block is taken and touched, which is slow. */
  static final boolean TRACING =
      "paranoid".equalsIgnoreCase(System.getProperty("io.eddy.leakDetection.level"));

  private static final int SAMPLE_ONE_IN = 64;
  private static final int SAMPLES_AFTER_A_LEAK = 4096;

  /** After a leak that no handler had read, some blocks are traced. A race only blurs the count. */
  private static int samplesLeft;

  private Leaks() {}

  static void taken(Block block) {
    if (!TRACING) {
      if (samplesLeft <= 0 || ThreadLocalRandom.current().nextInt(SAMPLE_ONE_IN) != 0) return;
      samplesLeft--;
    }
    block.tracker.trace = new Throwable("Allocated here");
  }

  /** What is known of a block when it is found. */
  record Leak(@Nullable String reader, @Nullable Throwable trace, int bytes) {
    String culprit() {
      if (reader != null) return reader;
      return trace == null
          ? Incident.UNKNOWN
          : Frames.firstOfProgram(List.of(trace.getStackTrace()));
    }
  }

  static void report(List<Leak> found) {
    Map<String, List<Leak>> byCulprit =
        found.stream().collect(Collectors.groupingBy(Leak::culprit));
    if (byCulprit.containsKey(Incident.UNKNOWN)) samplesLeft = SAMPLES_AFTER_A_LEAK;
    byCulprit.forEach((culprit, leaks) -> {
      LOG.warn(
          "LEAK: "
              + leaks.size()
              + " buffer(s) became garbage without release(), which costs speed. "
              + blame(leaks.getFirst())
              + " Release what you consume, or use SimpleChannelInboundHandler.",
          leaks.getFirst().trace);
      Observers.report(
          new Incident.Leaked(culprit, leaks.size(), leaks.stream().mapToLong(Leak::bytes).sum()));
    });
  }

  private static String blame(Leak leak) {
    if (leak.reader != null) return leak.reader + " was the last handler to read them.";
    return leak.trace != null
        ? "They came from " + leak.culprit() + '.'
        : "No handler had read them. Some allocations are now traced, and -Dio.eddy.leakDetection.level=paranoid traces all.";
  }
}
