package io.eddy.testkit;

import java.io.IOException;
import java.util.List;

/** A program that runs beside a test, and is ended with all its children. */
public final class Background implements AutoCloseable {
  private final Process process;

  public Background(List<String> command) throws IOException {
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    Await.until("the program has ended", () -> !process.isAlive());
  }
}
