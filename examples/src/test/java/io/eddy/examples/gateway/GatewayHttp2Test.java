package io.eddy.examples.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Transport;
import io.eddy.handler.ssl.JdkSslContext;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import io.eddy.testkit.Await;
import io.eddy.testkit.Frames;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatewayHttp2Test {
  private static final Duration NEVER = Duration.ofMinutes(5);

  @TempDir Path folder;
  private final Net net = new Net(Transport.best());
  private final List<AutoCloseable> opened = new ArrayList<>();
  private SelfSignedCertificate keys;
  private ServerSocket upstream;
  private Gateway gateway;

  /**
   * With one upstream connection, so that a place that is not given back stops the next request.
   */
  private void start(Duration idle) throws Exception {
    keys = new SelfSignedCertificate("localhost", "EC", 256);
    upstream = own(new ServerSocket());
    upstream.setSoTimeout((int) Await.PATIENCE.toMillis());
    upstream.bind(net.anyPort());
    SslContext tls =
        SslContextBuilder.forServer(keys.key(), keys.cert())
            .applicationProtocolConfig(Gateway.ALPN)
            .build();
    var limits = new Limits(1, NEVER, NEVER, NEVER, idle, NEVER, NEVER);
    gateway =
        new Gateway(
            net.loop(),
            tls,
            net.anyPort(),
            (InetSocketAddress) upstream.getLocalSocketAddress(),
            limits);
  }

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable each : opened) each.close();
    net.close();
  }

  private <T extends AutoCloseable> T own(T resource) {
    opened.add(resource);
    return resource;
  }

  private Wire accept() throws IOException {
    return own(new Wire(upstream.accept()));
  }

  private Frames client() throws IOException {
    var trust =
        (JdkSslContext) SslContextBuilder.forClient().trustManager(keys.certificate()).build();
    var socket = own((SSLSocket) trust.context().getSocketFactory().createSocket());
    var parameters = socket.getSSLParameters();
    parameters.setApplicationProtocols(new String[] {"h2"});
    socket.setSSLParameters(parameters);
    socket.connect(gateway.address());
    return new Frames(socket);
  }

  private FutureTask<String> curl(String... options) {
    var arguments =
        new ArrayList<>(
            List.of(
                "-sS",
                "--noproxy",
                "*",
                "-4",
                "--cacert",
                keys.certificate().getPath(),
                "-w",
                " %{http_code} %{http_version}",
                "https://localhost:" + gateway.address().getPort()));
    arguments.addAll(List.of(options));
    var task = new FutureTask<>(() -> Programs.run("curl", arguments.toArray(String[]::new)));
    Thread.ofVirtual().start(task);
    return task;
  }

  @Test
  void curlIsServedInBothVersionsOverOnePooledConnection() throws Exception {
    start(NEVER);
    var first = curl("-H", "x-forwarded-for: forged");
    Wire server = accept();
    assertThat(server.head())
        .contains("via: 2 eddy", "x-forwarded-for: 127.0.0.1", "host: localhost")
        .doesNotContain("forged", "x-http2", "transfer-encoding");
    server.ok("one");
    assertThat(first.get()).isEqualTo("one 200 2");
    var second = curl("--http1.1");
    assertThat(server.head()).contains("via: 1.1 eddy");
    server.ok("two");
    assertThat(second.get()).isEqualTo("two 200 1.1");
  }

  @Test
  void largeBodiesPassBothWaysAfterAnInterimResponse() throws Exception {
    start(NEVER);
    String body = "0123456789".repeat(30_000);
    var reply =
        curl(
            "-H",
            "expect: 100-continue",
            "--data-binary",
            "@" + Files.writeString(folder.resolve("body"), body));
    Wire server = accept();
    server.head();
    server.send("HTTP/1.1 100 Continue\n\n");
    assertThat(server.socket.getInputStream().readNBytes(body.length()))
        .asString(UTF_8)
        .isEqualTo(body);
    server.ok(body);
    assertThat(reply.get()).isEqualTo(body + " 200 2");
  }

  @Test
  void curlSeesTheRefusalOfAnUpload() throws Exception {
    start(NEVER);
    var reply =
        curl("--data-binary", "@" + Files.write(folder.resolve("body"), new byte[16 << 20]));
    Wire server = accept();
    server.head();
    server.send("HTTP/1.1 413 No\nContent-Length: 2\n\nno");
    assertThat(reply.get()).isEqualTo("no 413 2");
  }

  @Test
  void anUploadGoesOnAfterAnEarlySuccess() throws Exception {
    start(NEVER);
    Frames client = client();
    client.request(1, "POST", "/", false);
    Wire server = accept();
    server.head();
    server.ok("early");
    assertThat(client.next(Frames.DATA).payload()).isEqualTo("early");
    client.send(Frames.DATA, Frames.END_STREAM, 1, "late");
    assertThat(server.until("0\n\n")).contains("late");
  }

  @Test
  void aBodyThatBreaksOffResetsOnlyItsStream() throws Exception {
    start(NEVER);
    Frames client = client();
    client.request(1, "GET", "/", true);
    Wire server = accept();
    server.head();
    server.send("HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\n2\nab\n").close();
    assertThat(client.next(Frames.DATA).flags()).isZero();
    assertThat(client.next(Frames.RESET).payload()).isNotEqualTo("\0\0\0\0");
    upstream.close();
    client.request(3, "HEAD", "/", true);
    assertThat(client.next(Frames.DATA))
        .isEqualTo(new Frames.Frame(Frames.DATA, Frames.END_STREAM, 3, ""));
  }

  @Test
  void stalledStreamsAndThenTheIdleConnectionRunOutOfTime() throws Exception {
    start(Duration.ofSeconds(1));
    Frames client = client();
    client.request(1, "POST", "/", false);
    assertThat(accept().head()).startsWith("POST");
    assertThat(client.next(Frames.DATA).payload()).contains("stopped coming");
    assertThat(client.next(Frames.RESET).stream()).isOne();
    client.request(3, "GET", "/", true);
    Wire server = accept();
    server.head();
    server.ok("x".repeat(70_000)); // More than the window.
    assertThat(client.next(Frames.RESET).stream()).isEqualTo(3);
    assertThat(client.pingUntilGoAway().payload()).startsWith("\0\0\0\3\0\0\0\0");
  }

  @Test
  void drainingAnnouncesItselfAndFinishesOpenStreams() throws Exception {
    start(NEVER);
    Frames client = client();
    client.request(1, "GET", "/", true);
    Wire server = accept();
    server.head();
    Thread drain = Thread.ofVirtual().start(gateway::drain);
    client.next(Frames.GOAWAY);
    server.ok("finished");
    assertThat(client.next(Frames.DATA).payload()).isEqualTo("finished");
    assertThat(drain.join(Await.PATIENCE)).isTrue();
  }
}
