package io.eddy.benchmarks.compare;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Keeps the servers on one core, and this JVM, which is the load, on another. */
final class Cores {
  @Option(names = "--server-core", paramLabel = "N", description = "The core of the servers.")
  private int serverCore = 0;

  @Option(names = "--load-core", paramLabel = "N", description = "The core of the load.")
  private int loadCore = 1;

  /**
   * Closing the result frees this JVM again. The servers must have started up by now: a JVM that
   * starts on one core chooses another collector.
   */
  Closeable pin(Children servers) throws IOException {
    for (Child server : servers.all()) pin(server.pid(), "" + serverCore);
    long self = ProcessHandle.current().pid();
    String before =
        Files.readString(Path.of("/proc/self/status"))
            .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
    pin(self, "" + loadCore);
    return () -> pin(self, before);
  }

  private static void pin(long pid, String cores) throws IOException {
    Child.output("taskset", "--all-tasks", "--cpu-list", "--pid", cores, "" + pid);
  }
}
