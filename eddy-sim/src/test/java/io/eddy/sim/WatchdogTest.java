package io.eddy.sim;

import static io.eddy.sim.BlockingCodeTest.spawn;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import io.eddy.testkit.ChildJvm;
import java.io.FileInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.io.TempDir;

/** Code that keeps the real thread to itself fails the run, and code that is only slow does not. */
@Timeout(90)
class WatchdogTest {
  private static final Duration BRIEF = ofMillis(500);

  private static void spinOn(AtomicBoolean flag) {
    while (!flag.get()) {}
  }

  /** A flag that a real thread sets after this much real time. */
  private static AtomicBoolean setAfter(Duration delay) {
    var flag = new AtomicBoolean();
    spawn(() -> {
      Thread.sleep(delay);
      flag.set(true);
    });
    return flag;
  }

  /** The first run of some code loads classes, so the limit is lowered only where it is needed. */
  private static void spinForEver(Simulation sim) {
    var never = new AtomicBoolean();
    sim.realPatience(BRIEF);
    spinOn(never);
  }

  private static void assertStalls(Host.Program program, Simulation sim, String place) {
    assertThatThrownBy(
            () -> {
              try (sim) {
                sim.host("host").start(program);
                sim.runFor(ofSeconds(1));
              }
            })
        .isInstanceOf(SimulationFailure.class)
        .hasMessageContainingAll("code on host ran for 500 ms", "onSpinWait", "realPatience")
        .hasStackTraceContaining(place);
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void aSpinOnAThreadOnALoopOrOnTheTestsThread() {
    var onThread = new Simulation(1);
    assertStalls(_ -> spawn(() -> spinForEver(onThread)), onThread, "WatchdogTest.spinOn");
    var onLoop = new Simulation(1);
    assertStalls(
        host -> host.group().execute(() -> spinForEver(onLoop)), onLoop, "WatchdogTest.spinOn");
    var inProgram = new Simulation(1);
    assertStalls(_ -> spinForEver(inProgram), inProgram, "WatchdogTest.spinOn");
  }

  @Test
  void aReadOfARealPipe() throws IOException {
    Pipe pipe = Pipe.open();
    try (var _ = pipe.sink();
        var source = pipe.source()) {
      var sim = new Simulation(1);
      Host.Program reads =
          _ -> {
            sim.realPatience(BRIEF);
            source.read(ByteBuffer.allocate(1));
          };
      assertStalls(reads, sim, "SourceChannelImpl.read");
    }
  }

  @Test
  void theLimitIsForOneTurnAndNotForTheRunOrForWhatIsOutside() throws Exception {
    AtomicBoolean computed = setAfter(ofSeconds(1));
    AtomicBoolean enough = setAfter(ofSeconds(5));
    try (var sim = new Simulation(1)) {
      spawn(() -> spinOn(computed)).join();
      sim.realPatience(ofSeconds(2));
      while (!enough.get()) sim.runFor(ofMillis(1));
      assertThat(sim.outside(() -> spawn(() -> Thread.sleep(2500)).join(ofSeconds(60)))).isTrue();
    }
  }

  static final class Slow {
    public static void main(String[] args) throws Exception {
      try (var sim = new Simulation(1)) {
        AtomicBoolean flag = sim.outside(() -> setAfter(ofSeconds(2)));
        sim.realPatience(BRIEF);
        spinOn(flag);
      }
    }
  }

  /** The JVM that attaches the agent must not take up these options, and so the port. */
  @Test
  @DisabledOnOs(WINDOWS)
  void aDebuggerMayHoldTheThread() throws Exception {
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String debugger = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:";
    List<String> command = new ArrayList<>(List.of("env", "JAVA_TOOL_OPTIONS=" + debugger + port));
    command.addAll(ChildJvm.command(Slow.class, List.of()));
    ChildJvm child = ChildJvm.run(command);
    assertThat(child.exitCode()).as(child.output()).isZero();
  }

  static final class OpensFifo {
    public static void main(String[] args) throws IOException {
      try (var sim = new Simulation(1)) {
        sim.realPatience(BRIEF);
        new FileInputStream(args[0]).close();
      }
    }
  }

  @Test
  @DisabledOnOs(WINDOWS)
  void aNativeCallThatNothingEndsIsReportedAsTheJvmEnds(@TempDir Path folder) throws Exception {
    String fifo = folder.resolve("fifo").toString();
    assertThat(ChildJvm.run(List.of("mkfifo", fifo)).exitCode()).isZero();
    ChildJvm child = ChildJvm.run(OpensFifo.class, List.of(), fifo);
    assertThat(child.exitCode()).isOne();
    assertThat(child.output()).contains("Ending the JVM", "FileInputStream.open", "outside()");
  }
}
