package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.testkit.Programs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The client reads what curl reads, as long as the end of the message is clear. */
class CurlComparisonTest {
  private static final String OK = "HTTP/1.1 200 OK\r\n";
  private static final String COUNTED = "Content-Length: 5\r\n\r\nhello";
  private static final String CHUNKED = "Transfer-Encoding: chunked\r\n\r\n";
  private static final String CHUNKS = "5\r\nhello\r\n0\r\n\r\n";

  private static Stream<String> between(String before, String after, String... middles) {
    return Stream.of(middles).map(middle -> before + middle + after);
  }

  private static String compressed(boolean gzip, String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = gzip ? new GZIPOutputStream(bytes) : new DeflaterOutputStream(bytes)) {
      out.write(text.getBytes(ISO_8859_1));
    }
    return bytes.toString(ISO_8859_1);
  }

  private static String coded(String coding, String body) {
    return OK
        + "Content-Encoding: "
        + coding
        + "\r\nContent-Length: "
        + body.length()
        + "\r\n\r\n"
        + body;
  }

  static Stream<String> readable() throws IOException {
    String gzip = compressed(true, "hello");
    String zlib = compressed(false, "hello");
    return Stream.of(
            between(
                "",
                "\r\n" + COUNTED,
                "HTTP/1.1  200 OK",
                "HTTP/1.1 200  OK",
                "HTTP/1.1 200OK",
                "HTTP/1.1 200 ",
                "HTTP/1.1 200",
                "http/1.1 200 OK",
                "HTTP/2 200",
                "HTTP/1.1 200 O\1K",
                "HTTP/1.1 200 OK\r"),
            between(
                OK,
                "\r\n" + COUNTED,
                "X : a",
                "X Y: a",
                ": a",
                "X(y): a",
                "X\u00e9: a",
                "X: a\1b",
                "X: a\177b",
                "X: a\rb",
                "X: a\r",
                "X: a\r\n ",
                "X: a\r\n b",
                "X:\n\tb",
                "Content-Length: 5",
                "Content-Length: 05",
                "Transfer-Encoding: identity",
                "Transfer-Encoding:"),
            between(OK + "Content-Length", "\r\n\r\nhello", ": 5, 5", " : 5", ":5\t"),
            between(
                OK + "Transfer-Encoding: ",
                "\r\n\r\n" + CHUNKS,
                "identity, chunked",
                "chunked, identity",
                "chunked\r\nTransfer-Encoding: chunked",
                "Chunked "),
            between(OK + CHUNKED + "5", "\r\nhello\r\n0\r\n\r\n", "   ", " junk", ";", ";a=\"b"),
            between(OK + COUNTED, "", "\r\n", "\n", "\0", "junk"),
            Stream.of(
                (OK + COUNTED).replace("\r", ""),
                (OK + CHUNKED + CHUNKS).replace("\r", ""),
                "HTTP/1.0 200 OK\r\n" + CHUNKED + CHUNKS,
                coded("gzip", gzip + "\r\n"),
                coded("gzip", gzip + "\0\0junk"),
                coded("gzip", gzip.substring(0, gzip.length() - 8)),
                coded("gzip", zlib),
                coded("deflate", zlib + "\n"),
                coded("identity, gzip", gzip),
                coded("gzip, gzip", compressed(true, gzip)),
                coded("deflate, gzip", compressed(true, zlib))))
        .flatMap(some -> some);
  }

  /** curl fails these too, or else guesses where they end. */
  static Stream<String> unclear() throws IOException {
    String zlib = compressed(false, "hello");
    return Stream.of(
            between("", "\r\n" + COUNTED, "HTTP/1.1 2000 OK", "HTTP/1.1 099 OK", "HTTP/1 200 OK"),
            between(OK, "\r\n" + COUNTED, "no colon", "X: a\0b", " X: a", "Content-Length: 6"),
            between(OK + "Content-Length: ", "\r\n\r\nhello", "5, 6", "5x", "+5", "-5", ""),
            between(OK + CHUNKED, "\r\nhello\r\n0\r\n\r\n", " 5", "5x", "0x5", "4"),
            Stream.of(
                OK + "Content-Length: 3\r\n" + CHUNKED + CHUNKS,
                coded("deflate", zlib.substring(0, zlib.length() - 4))))
        .flatMap(some -> some);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("readable")
  void bothRead(String response) throws Exception {
    assertThat(curl(response)).as(response).isEqualTo("hello");
    assertThat(eddy(response, response.length())).as(response).isEqualTo("hello");
    assertThat(eddy(response, 1)).as(response).isEqualTo("hello");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("unclear")
  void anUnclearResponseIsRefused(String response) {
    assertThat(eddy(response, response.length())).as(response).isEqualTo("refused");
    assertThat(eddy(response, 1)).as(response).isEqualTo("refused");
  }

  private static String eddy(String response, int readSize) {
    var client =
        new EmbeddedChannel(
            new HttpClientCodec(), new HttpContentDecompressor(), new HttpObjectAggregator(999));
    client.writeOutbound(new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/"));
    byte[] bytes = response.getBytes(ISO_8859_1);
    for (int at = 0; at < bytes.length && client.isOpen(); at += readSize)
      client.writeInbound(Wire.direct(Arrays.copyOfRange(bytes, at, at + readSize)));
    FullHttpResponse answer = client.readInbound();
    try {
      return answer.decoderResult().isSuccess() ? answer.content().toString(ISO_8859_1) : "refused";
    } finally {
      answer.release();
      assertThat(client.inboundMessages()).isEmpty();
      client.finishAndReleaseAll();
    }
  }

  /**
   * The body that it prints. Its status is left out, since it complains of bytes after gzip data.
   */
  private static String curl(String response) throws Exception {
    String curl = Programs.find("curl");
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server.setSoTimeout(30_000);
      String url = "http://127.0.0.1:" + server.getLocalPort();
      Process client =
          new ProcessBuilder(curl, "-q", "-s", "-m", "30", "--noproxy", "*", "--compressed", url)
              .start();
      try (Socket socket = server.accept()) {
        socket.getOutputStream().write(response.getBytes(ISO_8859_1));
        socket.shutdownOutput();
        return new String(client.getInputStream().readAllBytes(), ISO_8859_1);
      } finally {
        client.destroy();
        client.waitFor();
      }
    }
  }
}
