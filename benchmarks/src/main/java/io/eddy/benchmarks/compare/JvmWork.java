package io.eddy.benchmarks.compare;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The CPU time, in nanoseconds, that a JVM has spent on its own work. */
record JvmWork(long compiling, long collecting) {
  // Linux cuts a thread's name to 15 characters.
  private static final Pattern COMPILER = Pattern.compile("C[12] Compiler");
  private static final Pattern COLLECTOR = Pattern.compile("GC Thread|G1 |VM Thread");

  static JvmWork of(long pid) throws IOException {
    long compiling = 0;
    long collecting = 0;
    try (DirectoryStream<Path> threads =
        Files.newDirectoryStream(Path.of("/proc/" + pid, "task"))) {
      for (Path thread : threads) {
        try {
          String name = Files.readString(thread.resolve("comm"));
          long nanos =
              Long.parseLong(Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
          if (COMPILER.matcher(name).lookingAt()) compiling += nanos;
          if (COLLECTOR.matcher(name).lookingAt()) collecting += nanos;
        } catch (NoSuchFileException _) {
          // The thread has just ended.
        }
      }
    }
    return new JvmWork(compiling, collecting);
  }

  JvmWork since(JvmWork earlier) {
    return new JvmWork(compiling - earlier.compiling, collecting - earlier.collecting);
  }
}
