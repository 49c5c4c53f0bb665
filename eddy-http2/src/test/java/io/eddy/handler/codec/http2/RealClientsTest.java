package io.eddy.handler.codec.http2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.Transport;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import io.eddy.testkit.Await;
import io.eddy.testkit.Background;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Other people's clients against {@link Site}. */
class RealClientsTest {
  enum Start {
    ALPN,
    PRIOR_KNOWLEDGE,
    UPGRADE
  }

  private static final byte[] BODY = TestStream.bytes(0, 3_000_000);
  private static SelfSignedCertificate identity;

  @TempDir Path folder;
  private final Net net = new Net(Transport.best());

  @BeforeAll
  static void makeIdentity() throws Exception {
    identity = new SelfSignedCertificate("localhost", "EC", 256);
  }

  @AfterAll
  static void deleteIdentity() {
    identity.delete();
  }

  @AfterEach
  void close() throws IOException {
    net.close();
  }

  private String serve(Start start) throws Exception {
    var address =
        (InetSocketAddress)
            net.serve(
                net.loop(), start == Start.ALPN ? Site.overTls(identity) : Site::installCleartext);
    return (start == Start.ALPN ? "https" : "http") + "://127.0.0.1:" + address.getPort();
  }

  private String curl(Start start, String... arguments) throws Exception {
    var all =
        new ArrayList<>(
            List.of("-sSk", "--noproxy", "*", "-D", "-", "-o", folder.resolve("out").toString()));
    all.add(start == Start.PRIOR_KNOWLEDGE ? "--http2-prior-knowledge" : "--http2");
    all.addAll(List.of(arguments));
    return Programs.run("curl", all.toArray(String[]::new));
  }

  @ParameterizedTest
  @EnumSource
  void curlDownloadsAndUploads(Start start) throws Exception {
    String site = serve(start);
    assertThat(curl(start, site + "/bytes/" + BODY.length)).contains("HTTP/2 200");
    assertThat(folder.resolve("out")).hasBinaryContent(BODY);
    byte[] sent = start == Start.UPGRADE ? TestStream.bytes(0, 500_000) : BODY;
    Path upload = Files.write(folder.resolve("in"), sent);
    assertThat(curl(start, "--data-binary", "@" + upload, site + "/echo")).contains("HTTP/2 200");
    assertThat(folder.resolve("out")).hasBinaryContent(sent);
  }

  @Test
  void curlReadsHintsTrailersPaddingAndLargeHeaders() throws Exception {
    String site = serve(Start.ALPN);
    assertThat(curl(Start.ALPN, site + "/hints"))
        .containsSubsequence("HTTP/2 103", "link: </a.css>", "HTTP/2 200");
    assertThat(curl(Start.ALPN, "-H", "Expect: 100-continue", "-d", "a", site + "/echo"))
        .containsSubsequence("HTTP/2 100", "HTTP/2 200");
    assertThat(curl(Start.ALPN, site + "/trailers")).contains("x-sum: 13");
    String large = "x-large: " + "{}".repeat(20_000);
    assertThat(curl(Start.ALPN, "-H", large, site + "/padded")).contains(large);
    assertThat(folder.resolve("out")).hasContent("Hello, HTTP/2");
  }

  @ParameterizedTest
  @EnumSource
  void nghttpGetsNoBodyInAnswerToHead(Start start) throws Exception {
    String how = start == Start.UPGRADE ? "-vu" : "-v";
    assertThat(Programs.run("nghttp", how, "-H", ":method: HEAD", serve(start) + "/"))
        .contains(":status: 200")
        .doesNotContain("Hello", "RST_STREAM", "not processed");
  }

  @ParameterizedTest
  @EnumSource
  void nghttpGetsAPushAndSendsPaddingContinuationsAndTrailers(Start start) throws Exception {
    String site = serve(start);
    String how = start == Start.UPGRADE ? "-vu" : "-v";
    assertThat(Programs.run("nghttp", how, "-ns", site + "/push"))
        .contains("recv PUSH_PROMISE", ":path: /pushed")
        .containsPattern("200 +97K /pushed")
        .doesNotContain("RST_STREAM", "not processed");
    String text = "0123456789".repeat(30_000);
    Path upload = Files.writeString(folder.resolve("in"), text);
    String[] echo = {
      "--continuation",
      "-b",
      "255",
      "-w",
      "12",
      "-d",
      upload.toString(),
      "--trailer",
      "x-sum: 7",
      site + "/echo"
    };
    assertThat(Programs.run("nghttp", echo)).endsWith(text);
    assertThat(
            Programs.run(
                "nghttp",
                Stream.concat(Stream.of(how, "-n"), Stream.of(echo)).toArray(String[]::new)))
        .containsPattern("recv \\(stream_id=\\d+\\) x-sum: 7")
        .doesNotContain("RST_STREAM", "not processed");
  }

  @ParameterizedTest
  @EnumSource(names = {"ALPN", "PRIOR_KNOWLEDGE"})
  void h2loadHasEveryRequestAnswered(Start start) throws Exception {
    assertThat(
            Programs.run(
                "h2load", "-n", "4000", "-c", "4", "-m", "200", serve(start) + "/bytes/3000"))
        .contains("4000 succeeded, 0 failed, 0 errored", "4000 2xx", "(12000000) data");
  }

  @ParameterizedTest
  @EnumSource(names = {"ALPN", "UPGRADE"})
  void theJdksClientEchoesLargeBodiesAndGetsAPush(Start start) throws Exception {
    String site = serve(start).replace("127.0.0.1", "localhost");
    var trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null, null);
    trusted.setCertificateEntry("site", identity.cert());
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(trusted);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    try (var threads = java.util.concurrent.Executors.newCachedThreadPool();
        var client =
            HttpClient.newBuilder()
                .executor(threads)
                .proxy(HttpClient.Builder.NO_PROXY)
                .sslContext(tls)
                .build()) {
      String large = "{}".repeat(15_000);
      // The first carries the upgrade, if there is one.
      for (int i = 0; i < 3; i++) {
        var request =
            HttpRequest.newBuilder(URI.create(site + "/echo"))
                .timeout(Await.PATIENCE)
                .POST(BodyPublishers.ofByteArray(BODY));
        if (i == 1) request.header("x-large", large);
        var response =
            client.send(request.expectContinue(i == 2).build(), BodyHandlers.ofByteArray());
        assertThat(response.version()).isEqualTo(HttpClient.Version.HTTP_2);
        assertThat(response.body()).isEqualTo(BODY);
        if (i == 1) assertThat(response.headers().firstValue("x-large")).hasValue(large);
      }
      var pushed = new CompletableFuture<byte[]>();
      client.sendAsync(
          HttpRequest.newBuilder(URI.create(site + "/push")).build(),
          BodyHandlers.ofByteArray(),
          (_, _, accept) ->
              accept
                  .apply(BodyHandlers.ofByteArray())
                  .thenAccept(push -> pushed.complete(push.body())));
      assertThat(pushed.get(Await.PATIENCE.toSeconds(), SECONDS))
          .isEqualTo(TestStream.bytes(0, 100_000));
    }
  }

  private static final String PAGE =
      """
      <!doctype html><script>
      async function echo(seed) {
        const sent = Uint8Array.from({length: 300000}, (_, i) => (i * seed) % 251);
        const large = '{}'.repeat(10000);
        const response = await fetch('/echo', {method: 'POST', body: sent, headers: {'x-large': large}});
        const back = new Uint8Array(await response.arrayBuffer());
        return response.headers.get('x-large') == large && back.length == sent.length
            && back.every((value, i) => value == sent[i]);
      }
      async function hello(path) { return await (await fetch(path)).text() == 'Hello, HTTP/2'; }
      Promise.all([...[1, 2, 3, 4, 5].map(echo), ...['/hints', '/padded', '/trailers'].map(hello)])
          .then(all => all.filter(Boolean).length, String).then(result => fetch('/result/' + result));
      </script>
      """;

  @Test
  void chromiumRunsAPageOfFetches() throws Exception {
    BlockingQueue<String> results = new LinkedBlockingQueue<>();
    SslContext tls =
        SslContextBuilder.forServer(identity.key(), identity.cert())
            .applicationProtocolConfig(Site.alpn())
            .build();
    ChannelHandler streams =
        ChannelInitializer.of(stream -> stream.pipeline().addLast(new Page(results), new Site()));
    var address =
        (InetSocketAddress)
            net.serve(
                net.loop(),
                connection ->
                    connection
                        .pipeline()
                        .addLast(
                            tls.newHandler(connection.alloc()),
                            Site.onH2(h2 ->
                                h2.pipeline()
                                    .addLast(
                                        Http2FrameCodecBuilder.forServer().build(),
                                        new Http2MultiplexHandler(streams),
                                        new Seen()))));
    var command = new ArrayList<>(Programs.chromium(folder));
    command.add("https://127.0.0.1:" + address.getPort() + "/page");
    try (var _ = new Background(command)) {
      assertThat(results.poll(90, SECONDS)).isEqualTo("/result/8");
    }
  }

  private static final class Page extends ChannelInboundHandlerAdapter {
    private final Queue<String> results;

    Page(Queue<String> results) {
      this.results = results;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object frame) {
      String path =
          frame instanceof Http2HeadersFrame head ? String.valueOf(head.headers().path()) : "";
      if (path.startsWith("/result/")) results.add(path);
      if (path.equals("/page")) {
        ctx.write(RawPeer.head(":status=200|content-type=text/html", false));
        ctx.writeAndFlush(new DefaultHttp2DataFrame(Unpooled.copiedBuffer(PAGE, UTF_8), true));
      } else {
        ctx.fireChannelRead(frame);
      }
    }
  }
}
