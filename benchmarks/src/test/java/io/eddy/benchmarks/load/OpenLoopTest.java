package io.eddy.benchmarks.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** At 1,000 requests a second, one is due each millisecond. */
@EnabledOnOs(OS.LINUX)
class OpenLoopTest {
  private static final int SIZE = 8;

  /** The bounds follow from the schedule alone, and a slow machine only adds to the latencies. */
  @Test
  void serverStallCountsAgainstEveryRequestThatItDelays() throws IOException {
    ScriptedServer.Script stallForTheLast100 =
        (input, output) -> {
          for (int i = 0; i < 1 + 100; i++) output.write(input.readNBytes(SIZE));
          output.write(input.readNBytes(100 * SIZE));
          input.transferTo(output);
        };
    try (var server = new ScriptedServer(stallForTheLast100)) {
      Histogram latencies = load(server, 1, System::nanoTime).run(200).latencies();
      assertThat(latencies.getTotalCount()).isEqualTo(200);
      assertThat(latencies.getValueAtPercentile(99)).isGreaterThan(MILLISECONDS.toNanos(95));
      assertThat(latencies.getValueAtPercentile(75)).isGreaterThan(MILLISECONDS.toNanos(45));
    }
  }

  @Test
  void latencyRunsFromWhenARequestWasDueAndNotFromWhenItWasSent() throws IOException {
    var now = new AtomicLong();
    LongSupplier jumpsOnceStarted = () -> now.getAndSet(MILLISECONDS.toNanos(10));
    try (var server = new ScriptedServer(InputStream::transferTo)) {
      OpenLoop.Result result = load(server, 3, jumpsOnceStarted).run(10);
      assertThat(result.latencies().getTotalCount()).isEqualTo(10);
      for (int millis = 1; millis <= 10; millis++) {
        assertThat(result.latencies().getCountAtValue(MILLISECONDS.toNanos(millis))).isOne();
        assertThat(result.sendDelays().getCountAtValue(MILLISECONDS.toNanos(millis))).isOne();
      }
    }
  }

  private static OpenLoop load(ScriptedServer server, int connections, LongSupplier clock)
      throws IOException {
    var shape = new Shape(Shape.Protocol.ECHO, connections, SIZE, 1);
    return new OpenLoop(server.address(), shape, 1_000, clock);
  }
}
