package io.eddy.cli.top;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.tools.attach.VirtualMachine;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Another JVM on this machine, which takes diagnostic commands. */
final class Jvm {
  private static final Path PROC = Path.of("/proc");
  private static final int PATIENCE_SECONDS = 20;

  private final ProcessHandle process;

  /** Attaching sends SIGQUIT, which stops many other programs, so this first makes sure. */
  Jvm(long pid) throws IOException {
    process =
        ProcessHandle.of(pid)
            .filter(_ -> pid > 0) // To jcmd, 0 means every JVM.
            .orElseThrow(() -> new IOException("there is no process " + pid));
    if (!(Files.exists(PROC.resolve("self/task")) ? hasVmThread() : isListed()))
      throw new IOException("process " + pid + " is not a JVM; jcmd -l lists those that run");
    String owner = status("Tgid");
    if (!owner.isEmpty() && !owner.equals(Long.toString(pid)))
      throw new IOException(pid + " is a thread; its process is " + owner);
  }

  private boolean hasVmThread() throws IOException {
    try (var threads = Files.newDirectoryStream(proc("task"))) {
      for (Path thread : threads) {
        if (read(thread.resolve("comm")).equals("VM Thread\n")) return true;
      }
      return false;
    }
  }

  private boolean isListed() {
    return VirtualMachine.list().stream().anyMatch(jvm -> jvm.id().equals(Long.toString(pid())));
  }

  long pid() {
    return process.pid();
  }

  /** To the JDK, a process that has ended is alive until its parent collects it. */
  boolean isAlive() {
    // In this order, since a process that is collected in between has no state.
    return !status("State").matches("[ZX].*") && process.isAlive();
  }

  boolean endsWithin(Duration limit) throws InterruptedException {
    long start = System.nanoTime();
    while (isAlive() && System.nanoTime() - start < limit.toNanos()) Thread.sleep(50);
    return !isAlive();
  }

  boolean hasLoaded(String className) throws IOException {
    return command("VM.class_hierarchy", className).contains(className + '/');
  }

  /** Where one of its directories is to be found from here, though it may be in a container. */
  Path directory(String absolute) {
    Path throughItsRoot = proc("root" + absolute);
    return Files.isDirectory(throughItsRoot) ? throughItsRoot : Path.of(absolute);
  }

  /** Goes through jcmd, since the JMX agent would leave a port open in the JVM for good. */
  String command(String... words) throws IOException {
    if (!isAlive()) throw new IOException("JVM " + pid() + " has ended");
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    var builder = new ProcessBuilder(jcmd.toString(), "-J-XX:TieredStopAtLevel=1", "" + pid());
    builder.command().addAll(List.of(words));
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process child = builder.redirectErrorStream(true).start();
    try (BufferedReader output = child.inputReader()) {
      if (!child.waitFor(PATIENCE_SECONDS, SECONDS))
        throw new IOException("JVM " + pid() + " has not answered in " + PATIENCE_SECONDS + " s");
      List<String> lines = output.lines().filter(line -> !line.equals(pid() + ":")).toList();
      if (child.exitValue() != 0) throw refusal(lines.isEmpty() ? "" : lines.getFirst());
      return String.join("\n", lines);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for JVM " + pid());
    } finally {
      child.destroyForcibly();
    }
  }

  private IOException refusal(String complaint) {
    return new IOException(
        "cannot attach to JVM %d (%s). It must run as this user, without -XX:+DisableAttachMechanism"
            .formatted(pid(), complaint.replaceFirst("^[\\w.]+Exception: ", "")));
  }

  private String status(String field) {
    return read(proc("status"))
        .lines()
        .filter(line -> line.startsWith(field + ':'))
        .map(line -> line.substring(field.length() + 1).strip())
        .findFirst()
        .orElse("");
  }

  private Path proc(String name) {
    return PROC.resolve(Long.toString(pid()), name);
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException _) {
      return ""; // The thread has ended, or this is not Linux.
    }
  }
}
