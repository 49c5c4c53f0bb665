package io.eddy.benchmarks.compare;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;

/** A process that is spoken to in lines, and killed when this is closed. */
final class Child implements AutoCloseable {
  private final String name;
  private final Process process;

  Child(String name, List<String> command) throws IOException {
    this.name = name;
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** Runs a command to its end, which must be a success, and returns what it printed. */
  static String output(String... command) throws IOException {
    try (var child = new Child(command[0], List.of(command))) {
      String output = child.process.inputReader().readAllAsString();
      if (child.process.onExit().join().exitValue() == 0) return output;
      throw new IOException(String.join(" ", command) + " failed: " + output);
    }
  }

  long pid() {
    return process.pid();
  }

  /** Waits for the port that a server prints once. */
  InetSocketAddress awaitAddress() throws IOException {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(readLine()));
  }

  String ask(String line) throws IOException {
    process.outputWriter().append(line).append('\n').flush();
    return readLine();
  }

  private String readLine() throws IOException {
    String line = process.inputReader().readLine();
    if (line == null) throw new EOFException(name + " ended without answering");
    return line;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
