package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE;
import static io.eddy.handler.ssl.Pair.ALLOC;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.Transport;
import io.eddy.testkit.Background;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import io.eddy.testkit.TestStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Other people's TLS. {@code OpensslPeerTest} has s_client and s_server, and many have the JDK. */
@SuppressWarnings("InlineFormatString")
class RealPeersTest {
  private static final byte[] BODY = TestStream.bytes(0, 1_000_000);

  @TempDir Path folder;
  private final Net net = new Net(Transport.best());

  /** Each request's first line, its ALPN protocol and its group. */
  private final BlockingQueue<String> requests = new LinkedBlockingQueue<>();

  @AfterEach
  void close() throws IOException {
    net.close();
  }

  /** Answers each connection's first read with the body. */
  private int serve(SslContextBuilder builder, String type, byte[] body) throws IOException {
    byte[] ocsp = Ocsp.response();
    SslContext context =
        builder
            .enableOcsp(true)
            .applicationProtocolConfig(Pki.alpn(NO_ADVERTISE, "http/1.1"))
            .build();
    String head =
        "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n";
    var address =
        net.serve(
            net.loop(),
            channel -> {
              SslHandler tls = context.newHandler(ALLOC);
              ((OpenSslEngine) tls.engine()).setOcspResponse(ocsp);
              channel
                  .pipeline()
                  .addLast(
                      tls,
                      Handlers.onRead((ctx, data) -> {
                        String line = data.toString(ISO_8859_1).lines().findFirst().orElseThrow();
                        data.release();
                        String group = ((OpenSslSession) tls.engine().getSession()).getNamedGroup();
                        requests.add(line + " " + tls.applicationProtocol() + " " + group);
                        ctx.write(
                            Unpooled.copiedBuffer(head.formatted(type, body.length), ISO_8859_1));
                        ctx.write(Unpooled.wrappedBuffer(body));
                        ctx.close();
                      }));
            });
    return ((InetSocketAddress) address).getPort();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.2", "1.3"})
  void curlShowsACertificateAndVerifiesTheStapledResponse(String version) throws Exception {
    var server = SslContextBuilder.forServer(new Keys(_ -> "server"));
    int port =
        serve(server.trustManager(Pki.file("ca.crt")).clientAuth(ClientAuth.REQUIRE), "a/b", BODY);
    Path out = folder.resolve("out");
    String options =
        "-sS --noproxy * --cert-status --tls-max %s --cacert %s --cert %s --key %s -o %s https://127.0.0.1:%d/";
    Programs.run(
        "curl",
        options
            .formatted(
                version, Pki.file("ca.crt"), Pki.file("rsa.crt"), Pki.file("rsa.key"), out, port)
            .split(" "));
    assertThat(out).hasBinaryContent(BODY);
    assertThat(requests).singleElement().asString().startsWith("GET / HTTP/1.1 http/1.1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-tls1_2", "-tls1_3"})
  void aClientsSessionResumesOnlyUnderTheNameThatItWasAdmittedTo(String version) throws Exception {
    var server =
        Pki.server("server").trustManager(Pki.file("ca.crt")).clientAuth(ClientAuth.REQUIRE);
    int port = serve(server, "a/b", new byte[1]);
    List<Boolean> reused = new ArrayList<>();
    for (String step : List.of("a.test -sess_out", "a.test -sess_in", "b.test -sess_in")) {
      Process client =
          Pki.start(
              "s_client -connect 127.0.0.1:%d %s -cert rsa.crt -key rsa.key -ign_eof -servername %s named.pem"
                  .formatted(port, version, step));
      try (OutputStream in = client.getOutputStream()) {
        in.write('\n');
      }
      String output = new String(client.getInputStream().readAllBytes(), ISO_8859_1);
      assertThat(output).contains("200 OK");
      reused.add(output.contains("Reused, TLS"));
    }
    assertThat(reused).containsExactly(false, true, false);
  }

  /** Says whether it can reach a JDK that has been told to act like a server from before 2010. */
  static final class ToAnOldServer {
    public static void main(String[] args) throws Exception {
      var server = Pki.server("server").sslProvider(SslProvider.JDK).protocols("TLSv1.2");
      try (Pair pair = Pair.of(Pki.client().sslProvider(SslProvider.OPENSSL), server)) {
        System.out.println("failure: " + pair.atClient.handshake.cause());
      }
    }
  }

  @Test
  void aServerWithoutSecureRenegotiationCanBeReached() throws Exception {
    List<String> flags = NativeMemoryTest.flags("-XX:TieredStopAtLevel=1");
    flags.add("-Djdk.tls.server.disableExtensions=renegotiation_info");
    assertThat(ChildJvm.run(ToAnOldServer.class, flags).output()).contains("failure: null");
  }

  @Test
  void chromiumRunsAPageAndUsesThePostQuantumGroupIfThereIsOne() throws Exception {
    String page =
        "<!doctype html><!--" + "-x".repeat(100_000) + "--><script>fetch('/ran')</script>";
    String[] groups = {"X25519MLKEM768", "x25519"};
    var server = Pki.server("server").option(OpenSslContextOption.GROUPS, groups);
    int port = serve(server, "text/html", page.getBytes(ISO_8859_1));
    List<String> command = new ArrayList<>(Programs.chromium(folder));
    command.add("https://127.0.0.1:" + port + "/");
    try (var _ = new Background(command)) {
      String request;
      do request = requests.poll(60, SECONDS);
      while (request != null && !request.startsWith("GET /ran"));
      assertThat(request).endsWith(OpenSsl.version() >= 0x3050_0000 ? "X25519MLKEM768" : "x25519");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void nginxVerifiesTheClientStaplesAndResumes(String protocol) throws Exception {
    InetSocketAddress address;
    try (var free = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      address = (InetSocketAddress) free.getLocalSocketAddress();
    }
    byte[] ocsp = Ocsp.response();
    Path config =
        Files.writeString(
            folder.resolve("nginx.conf"),
            """
            daemon off; master_process off; pid pid; events {}
            http {
              access_log off;
              client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
              server {
                listen 127.0.0.1:%d ssl;
                ssl_protocols TLSv1.2 TLSv1.3;
                ssl_certificate %2$s/server.crt; ssl_certificate_key %2$s/server.key;
                ssl_client_certificate %2$s/ca.crt; ssl_verify_client on;
                ssl_stapling on; ssl_stapling_file %2$s/ocsp.der;
                return 200 "$ssl_protocol $ssl_client_s_dn $ssl_session_reused";
              }
            }
            """
                .formatted(address.getPort(), Pki.file(".")));
    SslContext context =
        Pki.client().protocols(protocol).keyManager(new Keys(_ -> "rsa")).enableOcsp(true).build();
    try (var _ =
        new Background(
            List.of(
                Programs.find("nginx"),
                "-e",
                "stderr",
                "-p",
                folder + "/",
                "-c",
                config.toString()))) {
      net.until("nginx listens", () -> Files.exists(folder.resolve("pid")));
      for (String reused : List.of(".", "r")) {
        var page = new ByteArrayOutputStream();
        SslHandler tls = context.newHandler(ALLOC);
        var collect =
            Handlers.onRead((_, data) -> {
              page.writeBytes(ByteBufUtil.getBytes(data));
              data.release();
            });
        Channel client =
            net.connect(net.loop(), address, channel -> channel.pipeline().addLast(tls, collect));
        client.writeAndFlush(Unpooled.copiedBuffer("GET / HTTP/1.0\r\n\r\n", ISO_8859_1)).sync();
        client.closeFuture().sync();
        assertThat(page.toString(ISO_8859_1)).endsWith(protocol + " CN=rsa " + reused);
        assertThat(((OpenSslEngine) tls.engine()).getOcspResponse()).isEqualTo(ocsp);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"true, TLSv1.2", "true, TLSv1.3", "false, TLSv1.2", "false, TLSv1.3"})
  void nettysBoringSslEchoesWithMutualTls(boolean eddyIsClient, String protocol) throws Exception {
    var theirs =
        eddyIsClient
            ? io.netty.handler.ssl.SslContextBuilder.forServer(
                    Pki.file("server.crt"), Pki.file("server.key"))
                .clientAuth(io.netty.handler.ssl.ClientAuth.REQUIRE)
            : io.netty.handler.ssl.SslContextBuilder.forClient()
                .keyManager(Pki.file("rsa.crt"), Pki.file("rsa.key"));
    var context =
        theirs
            .sslProvider(io.netty.handler.ssl.SslProvider.OPENSSL)
            .trustManager(Pki.file("ca.crt"))
            .build();
    assertThat(io.netty.handler.ssl.OpenSsl.versionString()).isEqualTo("BoringSSL");
    var netty =
        new io.netty.channel.embedded.EmbeddedChannel(
            context.newHandler(io.netty.buffer.UnpooledByteBufAllocator.DEFAULT, "localhost", 1));
    var ours =
        eddyIsClient
            ? Pki.client().keyManager(new Keys(_ -> "rsa"))
            : Pki.server("server").trustManager(Pki.file("ca.crt")).clientAuth(ClientAuth.REQUIRE);
    var events = new TlsRecorder();
    var eddy =
        new io.eddy.channel.embedded.EmbeddedChannel(
            ours.protocols(protocol).build().newHandler(ALLOC, "localhost", 1), events);
    eddy.writeAndFlush(Unpooled.wrappedBuffer(BODY));
    for (int flight = 0; flight < 6; flight++) {
      if (events.received() == BODY.length) ((SslHandler) eddy.pipeline().first()).closeOutbound();
      if (netty.isOpen())
        netty.writeInbound(io.netty.buffer.Unpooled.wrappedBuffer(Pair.sentBy(eddy)));
      for (Object plain; (plain = netty.readInbound()) != null; ) netty.writeAndFlush(plain);
      for (io.netty.buffer.ByteBuf next; (next = netty.readOutbound()) != null; next.release())
        eddy.writeInbound(Unpooled.wrappedBuffer(io.netty.buffer.ByteBufUtil.getBytes(next)));
    }
    assertThat(events.received()).isEqualTo(BODY.length);
    assertThat(
            netty
                .pipeline()
                .get(io.netty.handler.ssl.SslHandler.class)
                .sslCloseFuture()
                .isSuccess())
        .isTrue();
    assertThat(events.failures).isEmpty();
    eddy.finishAndReleaseAll();
    netty.finishAndReleaseAll();
  }
}
