package io.eddy.cli.top;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.cli.Eddy;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Net;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TopTest {
  private static final List<String> QUICK = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private final List<Process> children = new ArrayList<>();

  @AfterEach
  void endChildren() throws InterruptedException {
    for (Process child : children) {
      child.destroy();
      child.waitFor();
    }
  }

  private Process start(List<String> command) throws IOException {
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    children.add(child);
    // A test's timeout cannot interrupt a read from a pipe.
    CompletableFuture.delayedExecutor(60, SECONDS).execute(child::destroyForcibly);
    return child;
  }

  private Process patient(List<String> flags) throws IOException {
    Process patient = start(ChildJvm.command(Patient.class, flags));
    readUntil(patient, "ready");
    return patient;
  }

  private Process top(Process patient) throws IOException {
    return start(ChildJvm.command(Eddy.class, QUICK, "top", "" + patient.pid()));
  }

  private static String tell(Process patient, String command) throws IOException {
    patient.outputWriter().append(command).append('\n').flush();
    return readUntil(patient, "done|\\d+").getLast();
  }

  private static List<String> readUntil(Process process, String pattern) throws IOException {
    List<String> lines = new ArrayList<>();
    do {
      lines.add(process.inputReader().readLine());
      assertThat(lines.getLast()).as("%s after %s", pattern, lines).isNotNull();
      assertThat(lines).as(pattern).hasSizeLessThan(200);
    } while (!lines.getLast().matches(pattern));
    return lines;
  }

  @Test
  void showsLoopsQueuesAndIncidentsAndLeavesNoRecording() throws Exception {
    Process patient = patient(QUICK);
    tell(patient, "group");
    tell(patient, "stall");
    Process top = top(patient);
    List<String> lines = readUntil(top, " +2\\dM stalled .*127.0.0.1.* on a-name.*");
    assertThat(lines)
        .anyMatch(line -> line.matches("Unsent +2\\dM of a budget of .*"))
        .anyMatch(
            line -> line.matches("a-name-long-enough-to-be-pooled\\?\\[2J\\? +\\d+% .* 2\\dM"))
        .noneMatch(line -> line.contains("\033"));

    tell(patient, "register");
    tell(patient, "block");
    assertThat(readUntil(top, "\\S+ blocked .*").getLast()).contains(Patient.class.getName());
    assertThat(readUntil(top, "a-name.*")).noneMatch(line -> line.contains("no running loop"));

    top.toHandle().destroy();
    top.waitFor();
    assertThat(tell(patient, "recordings")).isEqualTo("0");
  }

  @Test
  void explainsAJvmWithoutEddyOrLoopsAndEndsWithIt() throws Exception {
    Process patient = patient(QUICK);
    Process refused = top(patient);
    assertThat(refused.inputReader().readAllAsString()).contains("has no Eddy in it");
    assertThat(refused.waitFor()).isEqualTo(1);

    tell(patient, "group");
    Process top = top(patient);
    readUntil(top, ".*no running loop");
    patient.outputWriter().close();
    assertThat(top.inputReader().readAllAsString()).endsWith(patient.pid() + " has ended.\n");
    assertThat(top.waitFor()).isZero();
  }

  @Test
  void explainsAJvmThatForbidsAttaching() throws Exception {
    var jvm = new Jvm(patient(List.of("-XX:+DisableAttachMechanism")).pid());
    assertThatThrownBy(() -> jvm.command("VM.version"))
        .hasMessageContainingAll("cannot attach", "does not support the attach mechanism");
  }

  @Test
  void neverSignalsWhatIsNotAJvm() throws Exception {
    Process shell = start(List.of("sh", "-c", "trap 'echo signalled' QUIT; echo ready; read line"));
    readUntil(shell, "ready");
    assertThatThrownBy(() -> new Jvm(shell.pid())).hasMessageContaining("is not a JVM");
    shell.outputWriter().close();
    assertThat(shell.inputReader().readAllAsString()).isEmpty();
    shell.waitFor();
    assertThatThrownBy(() -> new Jvm(shell.pid())).hasMessageContaining("there is no process");
  }

  @Test
  void aThreadIsNotTakenForItsProcess() throws Exception {
    Path self = Path.of("/proc/thread-self");
    Net.require(Files.exists(self), "/proc");
    long thread = Long.parseLong(Files.readSymbolicLink(self).getFileName().toString());
    assertThatThrownBy(() -> new Jvm(thread))
        .hasMessageEndingWith("its process is " + ProcessHandle.current().pid());
  }
}
