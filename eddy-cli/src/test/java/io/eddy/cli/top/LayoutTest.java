package io.eddy.cli.top;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
  private static final int LOOPS = 30;
  private static Frame frame;

  @Name("test.Loop")
  @SuppressWarnings("UnusedVariable") // The recorder reads the fields.
  static final class Sample extends Event {
    String loop, driver, channel, handler;
    boolean stalled, paused;
    int buffers;
    long idleTime, ioTime, taskTime, queuedTasks, taskWaitSamples, taskWaitTime, timers, channels;
    long pausedChannels, stalledChannels, bytesRead, bytesWritten, wakeUps, queuedBytes, bytes;
    long budgetUsedBytes, budgetBytes, timesBlocked, evictions;
  }

  @BeforeAll
  static void record(@TempDir Path folder) throws IOException {
    try (var recording = new Recording()) {
      recording.start();
      for (int i = 0; i < 2 * LOOPS; i++) {
        long second = i % 2;
        var sample = new Sample();
        sample.loop = (i < 2 ? "事件循环线程组事件循环-" : "nioEventLoopGroup-2-") + i / 2;
        sample.ioTime = 1000 + second * (i / 2);
        sample.taskTime = 500 + second * 10;
        sample.idleTime = 7000 + second * (90 - i / 2);
        sample.taskWaitSamples = 5 + second * 10;
        sample.taskWaitTime = second * 25_000_000L;
        sample.commit();
      }
      recording.dump(folder.resolve("samples.jfr"));
    }
    List<RecordedEvent> events =
        RecordingFile.readAllEvents(folder.resolve("samples.jfr")).stream()
            .filter(event -> event.getEventType().getName().equals("test.Loop"))
            .toList();
    List<LoopSpan> spans =
        IntStream.range(0, LOOPS)
            .mapToObj(i -> new LoopSpan(events.get(2 * i), events.get(2 * i + 1)))
            .toList();
    frame = new Frame(Instant.EPOCH, spans, null, events.subList(0, 10), events);
  }

  @Test
  void everySizeIsKeptTo() {
    for (int rows = 1; rows < 120; rows += 7) {
      for (int columns = 1; columns < 140; columns += 13) {
        int width = columns;
        assertThat(Layout.lines(1, frame, new Screen.Size(rows, columns)))
            .hasSizeBetween(1, rows)
            .allMatch(line -> line.length() <= width);
      }
    }
  }

  @Test
  void aSmallWindowKeepsEverySectionAndTheBusiestLoops() {
    List<String> lines = Layout.lines(1, frame, new Screen.Size(24, 80));
    assertThat(lines).hasSize(24).contains("LONGEST QUEUES", "INCIDENTS", "and 23 less busy");
    assertThat(lines.get(3)).matches("LOOP +BUSY +I/O +TASK +QUEUE +WAIT .* UNSENT");
    assertThat(lines.get(4)).matches("~\\S*Group-2-29 +39% +29% +10% +0 +2.5ms .*");
  }

  @Test
  void wideCharactersKeepTheColumnsInLine() {
    var table = new LoopTable(frame.loops(), 80);
    String row = table.row(frame.loops().getFirst());
    assertThat(row).startsWith("~").contains("循环-0");
    assertThat(row.replaceAll("\\p{IsHan}", "##")).hasSameSizeAs(table.heading());
  }

  @ParameterizedTest
  @CsvSource({"0,0B", "999,999B", "1000,1.0K", "10199,10K", "1048575,1.0M", "5368709120,5.0G"})
  void bytesTakeAtMostFourCharacters(long bytes, String text) {
    assertThat(Units.bytes(bytes)).isEqualTo(text);
  }
}
