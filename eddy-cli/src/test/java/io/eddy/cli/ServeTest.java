package io.eddy.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.testkit.Frames;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Programs;
import io.eddy.testkit.TestStream;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeTest extends OnEveryDriver {
  @TempDir Path folder;
  private SocketAddress address;
  private Duration patience = Duration.ofSeconds(60);

  private String serve(SslContext tls) throws IOException {
    Path root = Files.createDirectories(folder.resolve("site/sub")).getParent();
    Files.writeString(folder.resolve("secret"), "secret");
    Files.writeString(root.resolve(".env"), "secret");
    Files.writeString(root.resolve("sub/index.html"), "0123456789");
    Files.write(root.resolve("large"), TestStream.bytes(0, 3 * MB));
    Files.createSymbolicLink(root.resolve("out"), folder);
    Files.createSymbolicLink(root.resolve("env"), root.resolve(".env"));
    Files.createSymbolicLink(root.resolve("in"), root.resolve("sub"));
    address =
        ServeCommand.bootstrap(new Site(root), tls, patience)
            .group(net.loop())
            .bind(net.anyPort())
            .syncUninterruptibly()
            .channel()
            .localAddress();
    return (tls == null ? "http" : "https")
        + "://127.0.0.1:"
        + ((InetSocketAddress) address).getPort();
  }

  private String ask(String requests) throws IOException {
    var socket = net.dial(address).socket;
    socket.getOutputStream().write(requests.getBytes(ISO_8859_1));
    socket.shutdownOutput();
    return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
  }

  private String get(String path, String... headers) throws IOException {
    return ask(
        "GET "
            + path
            + " HTTP/1.1\r\nHost: a\r\n"
            + Stream.of(headers).map(each -> each + "\r\n").collect(Collectors.joining())
            + "\r\n");
  }

  @Test
  void nothingOutsideOrHiddenIsServed() throws Exception {
    serve(null);
    for (String path :
        List.of(
            "/../secret",
            "/%2e%2e/secret",
            "/sub%2f..%2f..%2fsecret",
            "/out/secret",
            "/.env",
            "/env",
            "/" + folder + "/secret",
            "/a".repeat(8000),
            "/large/x")) assertThat(get(path)).as(path).startsWith("HTTP/1.1 404");
    for (String path : List.of("/%00", "/%zz", "sub/", "?a", "a:b"))
      assertThat(get(path)).as(path).startsWith("HTTP/1.1 400");
    assertThat(get("/in/")).contains("text/html").endsWith("0123456789");
    assertThat(get("http://localhost/sub/")).endsWith("0123456789");
    assertThat(get("//sub?a")).contains("location: ./sub/?a\r\n");
    assertThat(ask("PUT /large HTTP/1.1\r\nHost: a\r\n\r\n")).startsWith("HTTP/1.1 405");
  }

  @Test
  void onlyHttp10MayLeaveOutTheHost() throws Exception {
    serve(null);
    assertThat(ask("GET /sub/ HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 400");
    assertThat(ask("GET /sub/ HTTP/1.0\r\n\r\n")).endsWith("0123456789");
  }

  @Test
  void aTrickledHeadDoesNotHoldItsConnectionOpen() throws Exception {
    patience = Duration.ofMillis(300);
    serve(null);
    var socket = net.dial(address).socket;
    socket.setSoTimeout(20);
    socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: ".getBytes(ISO_8859_1));
    boolean ended = false;
    for (int sent = 0; sent < 1000 && !ended; sent++) {
      try {
        socket.getOutputStream().write('a');
        ended = socket.getInputStream().read() < 0;
      } catch (SocketTimeoutException _) {
        // Still open.
      } catch (SocketException _) {
        ended = true; // A byte crossed the close, and drew a reset.
      }
    }
    assertThat(ended).isTrue();
  }

  @Test
  void rangesAndConditions() throws Exception {
    serve(null);
    String tag = get("/sub/").split("etag: ", 2)[1].split("\r", 2)[0];
    assertThat(get("/sub/", "Range: bytes=2-4", "If-Range: " + tag))
        .contains(" 206 ", "bytes 2-4/10")
        .endsWith("\n234");
    assertThat(get("/sub/", "Range: bytes=-2")).endsWith("\n89");
    assertThat(get("/sub/", "Range: bytes=10-")).contains(" 416 ", "bytes */10");
    assertThat(get("/sub/", "Range: bytes=2-4", "If-Range: \"old\"")).endsWith("\n0123456789");
    assertThat(get("/sub/", "If-None-Match: \"a\", " + tag)).contains(" 304 ").endsWith("\r\n\r\n");
    assertThat(get("/sub/", "If-Modified-Since: Fri, 01 Jan 2100 00:00:00 GMT")).contains(" 304 ");
    assertThat(get("/sub/", "If-Match: \"old\"")).contains(" 412 ");
  }

  @Test
  void everyPipelinedRequestIsAnsweredAfterAHalfClose() throws Exception {
    serve(null);
    String replies =
        ask(
            "GET /large HTTP/1.1\r\nHost: a\r\nRange: bytes=1-20000\r\n\r\n".repeat(300)
                + "GET /sub/ HTTP/1.1\r\nHost: a\r\n\r\n");
    assertThat(replies.split("HTTP/1.1 206", -1).length).isEqualTo(301);
    assertThat(replies.endsWith("0123456789")).isTrue();
  }

  @Test
  void aStalledStreamIsResetAndThenItsIdleConnectionIsClosed() throws Exception {
    patience = Duration.ofSeconds(1);
    serve(null);
    var client = new Frames(net.dial(address).socket);
    client.request(1, "GET", "/large", true);
    client.request(3, "GET", "/sub/", false);
    assertThat(List.of(client.next(Frames.RESET).stream(), client.next(Frames.RESET).stream()))
        .containsExactlyInAnyOrder(1, 3);
    assertThat(client.pingUntilGoAway().payload()).startsWith("\0\0\0\3\0\0\0\0");
  }

  @Test
  void streamsKeepTheRulesOfRequests() throws Exception {
    String site = serve(null);
    var client = new Frames(net.dial(address).socket);
    client.request(1, "HEAD", "/none", true);
    assertThat(client.next(Frames.HEADERS).flags() & Frames.END_STREAM).isOne();
    client.request(3, "GET", "/../secret", true);
    assertThat(client.next(Frames.DATA).payload()).startsWith("404");
    client.request(5, "POST", "/", false);
    for (int i = 0; i < 3; i++) client.send(Frames.DATA, 0, 5, "x".repeat(16 << 10));
    while (client.next(Frames.WINDOW_UPDATE).stream() != 5) {}
    for (int i = 0; i < 2; i++) client.send(Frames.DATA, 0, 5, "x".repeat(16 << 10));
    assertThat(client.next(Frames.HEADERS).payload()).contains("413");
    assertThat(
            Programs.run(
                "curl",
                "-sSf",
                "--noproxy",
                "*",
                "--http2-prior-knowledge",
                "-r",
                "2-4",
                site + "/sub/"))
        .isEqualTo("234");
  }

  @ParameterizedTest
  @CsvSource({
    "false,--http1.1,1.1",
    "true,--http1.1,1.1",
    "false,--http2-prior-knowledge,2",
    "true,--http2,2"
  })
  void curlDownloadsALargeFile(boolean secure, String option, String version) throws Exception {
    File certificate = folder.resolve("tls.crt").toFile();
    File key = folder.resolve("tls.key").toFile();
    Programs.run(
        "openssl",
        "req",
        "-x509",
        "-nodes",
        "-subj",
        "/CN=test",
        "-addext",
        "subjectAltName=IP:127.0.0.1",
        "-newkey",
        "ed25519",
        "-keyout",
        key.getPath(),
        "-out",
        certificate.getPath());
    String site =
        serve(
            secure
                ? SslContextBuilder.forServer(certificate, key)
                    .applicationProtocolConfig(Protocols.ALPN)
                    .build()
                : null);
    Path copy = folder.resolve("copy");
    String spoken =
        Programs.run(
            "curl",
            option,
            "-w",
            "%{http_version}",
            "-sSf",
            "--noproxy",
            "*",
            "--cacert",
            certificate.getPath(),
            "-o",
            copy.toString(),
            site + "/large");
    assertThat(spoken).isEqualTo(version);
    assertThat(Files.mismatch(copy, folder.resolve("site/large"))).isEqualTo(-1);
  }
}
