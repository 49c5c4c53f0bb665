package io.eddy.examples.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.testkit.Await;
import io.eddy.testkit.TestStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;

/** A blocking socket on which a test plays the client or the upstream. Its lines end in LF. */
final class Wire implements AutoCloseable {
  private static final int STEP = 64 << 10;

  final Socket socket;
  final AtomicLong streamed = new AtomicLong();

  Wire(Socket socket) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    socket.setSoTimeout((int) Await.PATIENCE.toMillis());
  }

  Wire send(String text) throws IOException {
    socket.getOutputStream().write(text.replace("\n", "\r\n").getBytes(ISO_8859_1));
    return this;
  }

  Wire get(String path) throws IOException {
    return send("GET " + path + " HTTP/1.1\nHost: site\n\n");
  }

  Wire ok(String body) throws IOException {
    return send("HTTP/1.1 200 OK\nContent-Length: " + body.length() + "\n\n" + body);
  }

  String until(String end) throws IOException {
    var text = new StringBuilder();
    while (!text.toString().endsWith(end)) {
      int next = socket.getInputStream().read();
      if (next < 0) throw new EOFException("The input ended after: " + text);
      if (next != '\r') text.append((char) next);
    }
    return text.toString();
  }

  String head() throws IOException {
    return until("\n\n");
  }

  /** All that comes before an orderly end. */
  String rest() throws IOException {
    return new String(socket.getInputStream().readAllBytes(), ISO_8859_1).replace("\r", "");
  }

  void expectReset() {
    assertThatThrownBy(this::rest)
        .isInstanceOf(SocketException.class)
        .hasMessageContaining("reset");
  }

  /** Sends the test stream from another thread. */
  Future<?> stream(long length) {
    var sending =
        new FutureTask<>(() -> {
          for (long at = 0; at < length; at = streamed.addAndGet(STEP))
            socket.getOutputStream().write(TestStream.bytes(at, STEP));
          return null;
        });
    Thread.startVirtualThread(sending);
    return sending;
  }

  void expectStream(long length) throws IOException {
    for (long at = 0; at < length; at += STEP) {
      byte[] step = socket.getInputStream().readNBytes(STEP);
      assertThat(step.length == STEP && TestStream.matches(at, step))
          .as("intact at %d", at)
          .isTrue();
    }
  }

  void reset() throws IOException {
    socket.setSoLinger(true, 0);
    socket.close();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
