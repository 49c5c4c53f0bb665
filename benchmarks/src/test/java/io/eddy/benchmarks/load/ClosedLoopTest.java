package io.eddy.benchmarks.load;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.benchmarks.load.Shape.Protocol;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class ClosedLoopTest {
  private static final Shape ONE_ECHO = new Shape(Protocol.ECHO, 1, 8, 1);
  private static final Shape HTTP = new Shape(Protocol.HTTP, 1, 2, 1);

  /** Long enough that only a failure ends the run. */
  private static final Duration UNTIL_IT_FAILS = Duration.ofSeconds(30);

  @Test
  void countsExactlyTheBatchesThatTheServerAnswered() throws IOException {
    var frames = new AtomicLong();
    ScriptedServer.Script echoFrames =
        (input, output) -> {
          while (true) {
            int length = new DataInputStream(input).readInt();
            byte[] payload = input.readNBytes(length);
            frames.incrementAndGet();
            output.write(ByteBuffer.allocate(4 + length).putInt(length).put(payload).array());
          }
        };
    try (var server = new ScriptedServer(echoFrames)) {
      long batches = run(server, new Shape(Protocol.FRAMES, 3, 20, 5), Duration.ofMillis(30));
      assertThat(batches).isGreaterThanOrEqualTo(3);
      assertThat(frames).hasValue(batches * 5);
    }
  }

  @Test
  void sendsABatchThatIsLargerThanTheSocketsBuffers() throws IOException {
    try (var server = new ScriptedServer(InputStream::transferTo)) {
      assertThat(run(server, new Shape(Protocol.ECHO, 1, 16 << 20, 1), Duration.ZERO)).isOne();
    }
  }

  @Test
  void churnConnectsForEveryBatch() throws IOException {
    try (var server = new ScriptedServer(InputStream::transferTo)) {
      long batches = run(server, new Shape(Protocol.CHURN, 2, 8, 1), Duration.ofMillis(30));
      assertThat(server.accepted).hasValue((int) batches);
    }
  }

  @Test
  void rejectsOneWrongByteInALaterReply() throws IOException {
    assertFails(
        ONE_ECHO,
        "Wrong reply: byte 7 differs",
        (input, output) -> {
          output.write(input.readNBytes(8));
          byte[] second = input.readNBytes(8);
          second[7]++;
          output.write(second);
        });
  }

  @Test
  void rejectsAReplyThatComesTwice() throws IOException {
    assertFails(
        ONE_ECHO,
        "more bytes than were asked for",
        (input, output) -> {
          byte[] request = input.readNBytes(8);
          output.write(ByteBuffer.allocate(16).put(request).put(request).array());
        });
  }

  @Test
  void rejectsAnotherConnectionsReply() throws IOException {
    var first = new CompletableFuture<byte[]>();
    assertFails(
        new Shape(Protocol.ECHO, 2, 8, 1),
        "Wrong reply",
        (input, output) -> {
          first.complete(input.readNBytes(8));
          output.write(first.join());
          input.transferTo(output);
        });
  }

  @Test
  void rejectsAReplyThatIsCutShort() throws IOException {
    assertFails(ONE_ECHO, "closed", (input, output) -> output.write(input.readNBytes(8), 0, 7));
  }

  @ParameterizedTest
  @CsvSource({"404 Not Found, 2, xx", "200 OK, 3, xxx", "200 OK, 2, xy"})
  void rejectsAWrongHttpResponse(String status, int length, String body) throws IOException {
    String response = "HTTP/1.1 " + status + "\r\nContent-Length: " + length + "\r\n\r\n" + body;
    assertFails(
        HTTP,
        "Wrong reply",
        (input, output) -> {
          var lines = new BufferedReader(new InputStreamReader(input, US_ASCII));
          for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.isEmpty()) output.write(response.getBytes(US_ASCII));
          }
        });
  }

  private static void assertFails(Shape shape, String message, ScriptedServer.Script script)
      throws IOException {
    try (var server = new ScriptedServer(script)) {
      assertThatThrownBy(() -> run(server, shape, UNTIL_IT_FAILS))
          .isInstanceOf(IOException.class)
          .hasMessageContaining(message);
    }
  }

  private static long run(ScriptedServer server, Shape shape, Duration duration)
      throws IOException {
    return new ClosedLoop(server.address(), shape).run(duration).getTotalCount();
  }
}
