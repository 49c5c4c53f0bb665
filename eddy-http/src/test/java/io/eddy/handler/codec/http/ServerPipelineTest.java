package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.EncoderException;
import io.eddy.handler.codec.http.cookie.ClientCookieDecoder;
import io.eddy.handler.codec.http.cookie.ClientCookieEncoder;
import io.eddy.handler.codec.http.cookie.Cookie;
import io.eddy.handler.codec.http.cookie.ServerCookieDecoder;
import io.eddy.handler.codec.http.cookie.ServerCookieEncoder;
import io.eddy.testkit.Handlers;
import io.eddy.util.AsciiString;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerPipelineTest {
  private final EmbeddedChannel channel = new EmbeddedChannel(new HttpServerCodec());

  @AfterEach
  void release() {
    channel.finishAndReleaseAll();
  }

  private String ask(String requests) {
    channel.writeInbound(Wire.bytes(requests));
    return Wire.sent(channel);
  }

  private void echo() {
    channel
        .pipeline()
        .addLast(
            new HttpServerKeepAliveHandler(),
            new HttpContentDecompressor(false, 0, 500),
            new HttpObjectAggregator(1000),
            Wire.naiveEcho());
  }

  static Stream<String> refusals() throws IOException {
    var zeros = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(zeros)) {
      gzip.write(new byte[501]);
    }
    String post = "POST / HTTP/1.1|";
    return Stream.of(
        "400" + post + "A : b||",
        "400" + post + "Transfer-Encoding: chunked||1|a|x|",
        "414GET /" + "a".repeat(17_000),
        "431" + post + "a: b|".repeat(2049),
        "431" + post + "a: " + "b".repeat(66_000),
        "413" + post + "Content-Length: 1001||",
        "413" + post + "Expect: 100-continue|Content-Length: 1001||",
        "413" + post + "Transfer-Encoding: chunked||3e9|" + "a".repeat(1001),
        "417" + post + "Expect: more||",
        "501" + post + "Transfer-Encoding: gzip, chunked||",
        "505GET / HTTP/2.0||",
        "400" + post + "Content-Encoding: gzip|Content-Length: 3||abc",
        "413"
            + post
            + "Content-Encoding: gzip|Content-Length: "
            + zeros.size()
            + "||"
            + zeros.toString(ISO_8859_1));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("refusals")
  void aNaiveHandlerCannotServeABadRequest(String statusAndRequest) {
    echo();
    assertThat(ask("GET /a HTTP/1.1||" + statusAndRequest.substring(3) + "GET /next HTTP/1.1||"))
        .startsWith(
            "HTTP/1.1 200 OK|content-length: 2||/aHTTP/1.1 " + statusAndRequest.substring(0, 3))
        .containsOnlyOnce("200 OK");
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void continueAndRefusalWaitForEarlierResponses() {
    channel.pipeline().addLast(new HttpObjectAggregator(10));
    assertThat(ask("GET / HTTP/1.1||PUT / HTTP/1.1|Expect: 100-continue|Content-Length: 1||"))
        .isEmpty();
    channel.writeOutbound(Wire.ok(Wire.bytes("a")));
    assertThat(Wire.sent(channel)).endsWith("aHTTP/1.1 100 Continue||");
    assertThat(ask("xPUT / HTTP/1.1|Content-Length: 11||")).isEmpty();
    channel.writeOutbound(Wire.ok(Wire.bytes("b")));
    assertThat(Wire.sent(channel)).contains("||bHTTP/1.1 413");
  }

  @Test
  void deepPipelinesWaitForResponses() {
    channel.pipeline().addLast(new HttpObjectAggregator(0));
    ask("GET / HTTP/1.1||".repeat(150));
    assertThat(channel.inboundMessages()).hasSize(128);

    for (int i = 0; i < 64; i++) channel.writeOutbound(Wire.ok(Wire.bytes("")));
    channel.runPendingTasks();
    assertThat(channel.inboundMessages()).hasSize(150);
  }

  @Test
  void headHasNoBodyAndNothingFollowsClose() {
    echo();
    assertThat(
            ask(
                "HEAD /a HTTP/1.0|Connection: keep-alive||GET /b HTTP/1.1|Connection: x, close||GET /c HTTP/1.1||"))
        .isEqualTo(
            "HTTP/1.1 200 OK|content-length: 2|connection: keep-alive||HTTP/1.1 200 OK|content-length: 2|connection: close||/b");
    assertThat(channel.isOpen()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "1.1, transfer-encoding: chunked||2|ab|1|c|0|t: v||, true",
    "1.0, connection: close||abc, false"
  })
  void chunksGoOnlyToClientsThatKnowThem(String version, String rest, boolean staysOpen) {
    ask("GET / HTTP/" + version + "||");
    var head = new DefaultHttpResponse(HTTP_1_1, HttpResponseStatus.OK);
    HttpUtil.setTransferEncodingChunked(head, true);
    channel.writeOutbound(
        head,
        Wire.bytes("ab"),
        Wire.bytes(""),
        new DefaultLastHttpContent(Wire.bytes("c"), new DefaultHttpHeaders().add("t", "v")));
    assertThat(Wire.sent(channel)).isEqualTo("HTTP/1.1 200 OK|" + rest);
    assertThat(channel.isOpen()).isEqualTo(staysOpen);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\rb", "a\nb", "a\0b"})
  void controlCharactersNeverReachTheWire(String text) {
    assertThatThrownBy(() -> new DefaultHttpHeaders().add("a", new AsciiString(text)))
        .hasMessageContaining("U+00");
    assertThatThrownBy(() -> new HttpResponseStatus(200, text)).hasMessageContaining("U+00");
    assertThatThrownBy(() -> new DefaultHttpRequest(HTTP_1_1, HttpMethod.GET, text))
        .hasMessageContaining("U+00");
    assertThatThrownBy(() -> ServerCookieEncoder.LAX.encode("a", text))
        .hasMessageContaining("control");
    var unchecked =
        new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.OK, Wire.bytes(""), false);
    unchecked.headers().add("a", text);
    assertThatThrownBy(() -> channel.writeOutbound(unchecked)).isInstanceOf(EncoderException.class);
    assertThat(Wire.sent(channel)).isEmpty();
  }

  @Test
  void bothSidesUpgrade() {
    channel
        .pipeline()
        .addLast(
            new HttpServerUpgradeHandler(
                channel.pipeline().get(HttpServerCodec.class),
                _ ->
                    new HttpServerUpgradeHandler.UpgradeCodec() {

                      @Override
                      public Collection<CharSequence> requiredUpgradeHeaders() {
                        return List.of();
                      }

                      @Override
                      public boolean prepareUpgradeResponse(
                          ChannelHandlerContext ctx, FullHttpRequest request, HttpHeaders headers) {
                        return true;
                      }

                      @Override
                      public void upgradeTo(ChannelHandlerContext ctx, FullHttpRequest request) {
                        ctx.pipeline().addAfter(ctx.name(), "echo", Handlers.echo());
                      }
                    }));
    var codec = new HttpClientCodec();
    var client =
        new EmbeddedChannel(
            codec,
            new HttpClientUpgradeHandler(
                codec,
                new HttpClientUpgradeHandler.UpgradeCodec() {

                  @Override
                  public CharSequence protocol() {
                    return "echo";
                  }

                  @Override
                  public Collection<CharSequence> setUpgradeHeaders(
                      ChannelHandlerContext ctx, HttpRequest request) {
                    return List.of();
                  }

                  @Override
                  public void upgradeTo(ChannelHandlerContext ctx, FullHttpResponse response) {
                    ctx.pipeline().addAfter(ctx.name(), "echo", Handlers.echo());
                  }
                },
                0));
    client.writeOutbound(new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.GET, "/"));
    client.writeInbound(Wire.bytes(ask(Wire.sent(client) + "early")));
    assertThat(Wire.sent(client)).isEqualTo("early");
  }

  @Test
  void queriesAndCookies() {
    var query = new QueryStringEncoder("/a+b%20c");
    query.addParam("k", "é &+");
    query.addParam("k", null);
    var decoded = new QueryStringDecoder(query + "#f");
    assertThat(decoded.path()).isEqualTo("/a+b c");
    assertThat(decoded.parameters()).isEqualTo(Map.of("k", List.of("é &+", "")));
    assertThat(
            ClientCookieEncoder.STRICT.encode(
                ServerCookieDecoder.STRICT.decode("b=\"2\"; bad=x y; a=1; a=3")))
        .isEqualTo("a=1; b=\"2\"");
    assertThat(
            ServerCookieEncoder.STRICT.encode(
                ClientCookieDecoder.STRICT.decode("a=1; path=/p; secure; samesite=lax")))
        .isEqualTo("a=1; Path=/p; Secure; SameSite=Lax");
    for (String date :
        List.of(
            "Sun, 06 Nov 1994 08:49:37 GMT",
            "Sunday, 06-Nov-94 08:49:37 GMT",
            "Sun Nov  6 08:49:37 1994"))
      assertThat(new DefaultHttpHeaders().add("D", date).getTimeMillis("d"))
          .isEqualTo(784_111_777_000L);
    assertThat(new DefaultHttpHeaders().add("D", new java.sql.Date(784_111_777_000L)).get("d"))
        .isEqualTo("Sun, 06 Nov 1994 08:49:37 GMT");
  }

  @Test
  void aMalformedExpiryDoesNotUndoASoundOne() {
    var cookie =
        ClientCookieDecoder.STRICT.decode(
            "a=1; Expires=Sun, 06 Nov 1994 08:49:37 GMT; Expires=never");
    assertThat(cookie.maxAge()).isNegative().isNotEqualTo(Cookie.UNDEFINED_MAX_AGE);
  }

  @Test
  void aReleasedChunkClosesTheConnectionInsteadOfLeavingAGap() {
    var channel = new EmbeddedChannel(new HttpServerCodec());
    var head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
    HttpUtil.setTransferEncodingChunked(head, true);
    channel.writeOutbound(head, new DefaultHttpContent(Wire.bytes("one")));
    var released = new DefaultHttpContent(Wire.bytes("two"));
    released.release();
    assertThat(channel.writeAndFlush(released).cause()).isNotNull();
    assertThat(channel.isOpen()).isFalse();
    assertThat(Wire.sent(channel)).endsWith("3|one|");
  }

  @Test
  void responsesThatAProgramEncodesItselfCountAsAnswers() {
    var channel =
        new EmbeddedChannel(
            new HttpServerCodec(),
            new SimpleChannelInboundHandler<HttpRequest>() {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, HttpRequest request) {
                ctx.writeAndFlush(Wire.bytes("HTTP/1.1 204 No Content||"));
              }
            });
    channel.writeInbound(Wire.bytes("GET / HTTP/1.1|Upgrade: h2c||".repeat(200)));
    channel.runPendingTasks();
    assertThat(Wire.sent(channel)).isEqualTo("HTTP/1.1 204 No Content||".repeat(200));
    channel.finishAndReleaseAll();
  }
}
