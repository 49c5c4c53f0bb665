package io.eddy.sim;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class DiskTest {
  private interface Steps {
    void take(Simulation sim, Host host, Path file) throws Exception;
  }

  private static void run(long seed, Steps steps) throws Exception {
    try (var sim = new Simulation(seed)) {
      steps.take(sim, sim.host("host"), sim.host("host").disk().getPath("/file"));
    }
  }

  /** All that the file may hold after these steps and a crash. */
  private static Set<String> afterACrash(Steps steps) throws Exception {
    Set<String> outcomes = new TreeSet<>();
    for (int seed = 0; seed < 300; seed++) {
      run(
          seed,
          (sim, host, file) -> {
            steps.take(sim, host, file);
            sim.faults().crash(host).end();
            outcomes.add(Files.exists(file) ? textOf(file) : "no file");
            assertThat(Files.getFileStore(file.getRoot()).getUsableSpace())
                .isLessThanOrEqualTo((256 << 20) - (Files.exists(file) ? Files.size(file) : 0));
          });
    }
    return outcomes;
  }

  /** Bytes that no test writes show as question marks. */
  private static String textOf(Path file) throws IOException {
    return Files.readString(file, ISO_8859_1).replaceAll("[^a-elnow\0]", "?");
  }

  private static void force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  private static void writeDurably(Path file, String text) throws IOException {
    force(Files.writeString(file, text));
  }

  @Test
  void whatWasForcedSurvives() throws Exception {
    assertThat(afterACrash((_, _, file) -> writeDurably(file, "abc"))).containsOnly("abc");
    assertThat(afterACrash((_, _, file) -> Files.writeString(file, "abc", CREATE, SYNC)))
        .containsOnly("abc");
  }

  @Test
  void anUnforcedAppendIsLostTornZeroedGarbledOrKept() throws Exception {
    assertThat(
            afterACrash((_, _, file) -> {
              writeDurably(file, "ab");
              Files.writeString(file, "cd", APPEND);
            }))
        .contains("ab", "abc", "ab\0\0", "ab??", "abcd")
        .allMatch(text -> text.matches("ab.{0,2}"));
    assertThat(afterACrash((_, _, file) -> Files.writeString(file, "a")))
        .contains("no file", "", "\0", "?", "a");
  }

  @Test
  void eachSectorIsOverwrittenWholeOrNotAtAllAndInAnyOrder() throws Exception {
    String old = "o".repeat(512);
    String fresh = "n".repeat(512);
    assertThat(
            afterACrash((_, _, file) -> {
              writeDurably(file, old + old);
              Files.writeString(file, fresh + fresh, WRITE);
            }))
        .containsOnly(old + old, fresh + old, old + fresh, fresh + fresh);
  }

  private static Steps replace(boolean forcesFile, boolean forcesDirectory) {
    return (_, _, file) -> {
      writeDurably(file, "old");
      Path next = Files.writeString(file.resolveSibling("next"), "new");
      if (forcesFile) force(next);
      Files.move(next, file, ATOMIC_MOVE);
      if (forcesDirectory) force(file.getParent());
    };
  }

  @Test
  void replacingAFileSafelyTakesBothForces() throws Exception {
    assertThat(afterACrash(replace(true, true))).containsOnly("new");
    assertThat(afterACrash(replace(true, false))).containsOnly("old", "new");
    assertThat(afterACrash(replace(false, true))).contains("", "new").doesNotContain("old");
    assertThat(
            afterACrash((_, _, file) -> {
              writeDurably(file, "old");
              Files.writeString(file, "new");
            }))
        .contains("old", "", "new");
  }

  private static Steps moveOutOfADirectoryAndForce(String forced) {
    return (_, host, file) -> {
      Files.createDirectory(host.disk().getPath("/unrelated"));
      Path next = Files.createDirectory(host.disk().getPath("/from")).resolve("next");
      writeDurably(next, "new");
      Files.move(next, file, ATOMIC_MOVE);
      force(host.disk().getPath(forced));
    };
  }

  @Test
  void onlyTheForceOfADirectoryThatARenameChangedCoversIt() throws Exception {
    assertThat(afterACrash(moveOutOfADirectoryAndForce("/"))).containsOnly("new");
    assertThat(afterACrash(moveOutOfADirectoryAndForce("/from"))).containsOnly("new");
    assertThat(afterACrash(moveOutOfADirectoryAndForce("/unrelated")))
        .containsOnly("new", "no file");
  }

  @Test
  void aKillLosesNothingButALaterCrashStillMay() throws Exception {
    assertThat(
            afterACrash((sim, host, file) -> {
              FileChannel channel = FileChannel.open(file, CREATE, WRITE);
              channel.write(UTF_8.encode("a"));
              assertThat(channel.lock().isValid()).isTrue();
              assertThatThrownBy(channel::tryLock).isInstanceOf(OverlappingFileLockException.class);
              sim.faults().kill(host).end();
              assertThat(Files.readString(file)).isEqualTo("a");
              assertThatThrownBy(channel::size).isInstanceOf(ClosedChannelException.class);
              assertThat(FileChannel.open(file, WRITE).tryLock().isValid()).isTrue();
            }))
        .contains("a", "");
  }

  @Test
  void aCrashDuringAForceLeavesTheWriteUnforcedAndTheDeadCodeCannotTidyUp() throws Exception {
    assertThat(
            afterACrash((sim, host, file) -> {
              writeDurably(file, "");
              sim.faults().slowDisk(host, ofSeconds(1));
              host.group()
                  .submit(() -> {
                    try {
                      return Files.writeString(file, "a", SYNC);
                    } finally {
                      Files.delete(file);
                    }
                  });
              sim.after(ofMillis(500), () -> sim.faults().crash(host));
              sim.runFor(ofSeconds(2));
            }))
        .contains("", "\0", "a")
        .doesNotContain("no file");
  }

  @Test
  void aFullDiskTakesWhatFitsAndDeletingMakesRoom() throws Exception {
    run(
        1,
        (sim, host, file) -> {
          host.diskCapacity(10);
          try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
            assertThat(channel.write(ByteBuffer.allocate(15))).isEqualTo(10);
            assertThatThrownBy(() -> channel.write(ByteBuffer.allocate(1)))
                .hasMessageContaining("No space left");
            assertThatThrownBy(() -> channel.write(ByteBuffer.allocate(1), Long.MAX_VALUE))
                .hasMessageContaining("No space left");
          }
          Files.delete(file);
          Files.writeString(file, "abc");
          Fault full = sim.faults().fillDisk(host);
          Files.writeString(file, "x", WRITE);
          assertThatThrownBy(() -> Files.writeString(file, "d", APPEND))
              .hasMessageContaining("No space left");
          full.end();
          assertThat(Files.readString(Files.writeString(file, "d", APPEND))).isEqualTo("xbcd");
        });
  }

  @Test
  void aSlowDiskBlocksOnlyItsCaller() throws Exception {
    run(
        1,
        (sim, host, file) -> {
          sim.faults().slowDisk(host, ofSeconds(2));
          Future<Duration> forced =
              host.group()
                  .submit(() -> {
                    writeDurably(file, "a");
                    return sim.now();
                  });
          Future<Duration> other = sim.host("other").group().schedule(sim::now, 500, MILLISECONDS);
          assertThat(forced.get()).isBetween(ofMillis(2000), ofMillis(2002));
          assertThat(other.get()).isLessThan(ofMillis(501));
        });
  }

  @Test
  void aSlowDiskDoesNotMakeTheTestsOwnWaitLate() throws Exception {
    run(
        1,
        (sim, host, file) -> {
          sim.faults().slowDisk(host, ofSeconds(60));
          host.group().submit(() -> Files.writeString(file, "a", CREATE, SYNC));
          sim.after(ofMillis(500), () -> sim.faults().pause(host));
          sim.runFor(ofSeconds(1));
          assertThat(sim.now()).isBetween(ofMillis(1000), ofMillis(1010));
        });
  }
}
