package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.PrematureChannelClosureException;
import io.eddy.handler.codec.http.cookie.ClientCookieDecoder;
import io.eddy.handler.codec.http.cookie.Cookie;
import io.eddy.handler.codec.http.cookie.ServerCookieDecoder;
import io.eddy.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.eddy.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import java.io.ByteArrayOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the RFCs require of each side, and what other programs count on. */
class RealPeerRulesTest {
  private static String decode(ChannelHandler decoder, String text) {
    return Wire.decode(decoder, text.replace("|", "\r\n").getBytes(ISO_8859_1), () -> 3);
  }

  private static String answer(String request, int code, String name, String value) {
    var server = new EmbeddedChannel(new HttpServerCodec(), new HttpContentCompressor());
    server.writeInbound(Wire.bytes(request + "||"));
    var response = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.valueOf(code));
    response.headers().set(name, value);
    server.writeOutbound(response);
    String sent = Wire.sent(server);
    server.finishAndReleaseAll();
    return sent;
  }

  private static EmbeddedChannel asking(ChannelHandler... handlers) {
    var client = new EmbeddedChannel(handlers);
    client.writeOutbound(new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.GET, "/"));
    client.releaseOutbound();
    return client;
  }

  @Test
  void irregularResponseFieldsKeepTheirMeaning() {
    assertThat(decode(new HttpResponseDecoder(), "HTTP/1.1 204|a : 1|b: 2| \t3|c d: 4\ne:||"))
        .isEqualTo("204[a=1, b=2 3, c d=4, e=][];");
    assertThat(decode(new HttpResponseDecoder(), "HTTP/1.1 200\na: 1\ncontent-length: 1, 1\n\nx"))
        .isEqualTo("200[a=1, content-length=1]x[];");
  }

  @Test
  void asManyFieldsAsFitNettysEightKibAreRead() {
    String fields = "a: b|".repeat(2048) + "|";
    String read = "[" + "a=b, ".repeat(2047) + "a=b][];";
    assertThat(decode(new HttpRequestDecoder(), "GET / HTTP/1.1|" + fields)).endsWith(read);
    assertThat(decode(new HttpResponseDecoder(), "HTTP/1.1 204|" + fields)).endsWith(read);
  }

  @Test
  void theSwitchesApplyToEitherDirection() {
    String fields = "\ncontent-length: 1\ncontent-length: 1\n\nx";
    var lax = new HttpDecoderConfig().setStrictLineParsing(false);
    assertThat(decode(new HttpRequestDecoder(), "PUT / HTTP/1.1" + fields)).contains("LF");
    assertThat(decode(new HttpRequestDecoder(lax), "PUT / HTTP/1.1" + fields)).contains("repeated");
    lax.setAllowDuplicateContentLengths(true);
    assertThat(decode(new HttpRequestDecoder(lax), "PUT / HTTP/1.1" + fields))
        .isEqualTo("PUT /[content-length=1]x[];");
    var strict = new HttpDecoderConfig().setAllowDuplicateContentLengths(false);
    assertThat(decode(new HttpResponseDecoder(strict), "HTTP/1.1 200" + fields))
        .contains("repeated");
    strict.setStrictLineParsing(true);
    assertThat(decode(new HttpResponseDecoder(strict), "HTTP/1.1 200" + fields)).contains("LF");
  }

  @Test
  void aTargetsBytesOutsideAsciiArePercentEncoded() {
    assertThat(decode(new HttpRequestDecoder(), "GET /caf\u00c3\u00a9?%41=\u00e9 HTTP/1.1||"))
        .startsWith("GET /caf%C3%A9?%41=%E9[");
  }

  @ParameterizedTest
  @CsvSource({
    "a.test:80,true",
    "[::1]:80,true",
    "my_db,true",
    "'',true",
    "a b,false",
    "a/b,false",
    "u@a,false"
  })
  void aHostMustBeAnAuthority(String host, boolean sound) {
    assertThat(decode(new HttpRequestDecoder(), "GET / HTTP/1.1|host: " + host + " ||"))
        .startsWith(sound ? "GET" : "!Host");
  }

  @Test
  void aNotModifiedHasTheValidatorsOfItsCompressedResponse() {
    assertThat(answer("GET / HTTP/1.1|accept-encoding: gzip", 304, "etag", "\"a\""))
        .contains("etag: W/\"a\"", "vary: accept-encoding")
        .doesNotContain("content-");
  }

  @Test
  void anOldClientGetsNoInterimResponseAndNoTransferCoding() {
    assertThat(answer("GET / HTTP/1.0", 103, "link", "</a>")).isEmpty();
    assertThat(answer("GET / HTTP/1.1", 103, "link", "</a>")).startsWith("HTTP/1.1 103");
    assertThat(answer("HEAD / HTTP/1.0", 200, "transfer-encoding", "chunked"))
        .isEqualTo("HTTP/1.1 200 OK||");
  }

  @Test
  void anUnaskedResponseThatSaysCloseCloses() {
    var server = new EmbeddedChannel(new HttpServerCodec(), new HttpServerKeepAliveHandler());
    var timeout = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.REQUEST_TIMEOUT);
    HttpUtil.setKeepAlive(timeout, false);
    server.writeOutbound(timeout);
    assertThat(Wire.sent(server)).startsWith("HTTP/1.1 408");
    assertThat(server.isOpen()).isFalse();
  }

  @Test
  void aGzipTransferCodingIsUndone() throws Exception {
    var zipped = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(zipped)) {
      gzip.write('x');
    }
    var client =
        asking(new HttpClientCodec(), new HttpContentDecompressor(), new HttpObjectAggregator(99));
    client.writeInbound(
        Wire.bytes("HTTP/1.1 200|transfer-encoding: gzip, chunked||%x|".formatted(zipped.size())),
        Wire.direct(zipped.toByteArray()),
        Wire.bytes("|0||"));
    FullHttpResponse response = client.readInbound();
    assertThat(response.content().toString(ISO_8859_1)).isEqualTo("x");
    assertThat(response.headers().names()).containsExactly("content-length");
    response.release();
  }

  @Test
  void aResponseThatIsCutShortThrowsWhatRetriesLookFor() {
    var client = asking(new HttpClientCodec(), new HttpObjectAggregator(99));
    client.writeInbound(Wire.bytes("HTTP/1.1 200|content-length: 9||abc"));
    assertThatThrownBy(client::finishAndReleaseAll)
        .isInstanceOf(PrematureChannelClosureException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "wss://a.test:443/, a.test, https://a.test",
    "ws://a.test:80/, a.test, http://a.test",
    "ws://a.test:443/, a.test:443, http://a.test:443",
    "ws://u@my_app:8080/, my_app:8080, http://my_app:8080",
    "ws://[::80]/, [::80], http://[::80]"
  })
  void aWebSocketClientNamesItsHostAndOrigin(String uri, String host, String origin) {
    var config = WebSocketClientProtocolConfig.newBuilder().webSocketUri(uri);
    assertThat(handshake(config)).contains("|host: " + host + "|", "|origin: " + origin + "|");
    assertThat(handshake(config.generateOriginHeader(false))).doesNotContain("origin");
  }

  private static String handshake(WebSocketClientProtocolConfig.Builder config) {
    return Wire.sent(
        new EmbeddedChannel(
            new HttpClientCodec(), new WebSocketClientProtocolHandler(config.build())));
  }

  @Test
  void cookiesAreReadAsTheirSendersMeanThem() {
    assertThat(ServerCookieDecoder.STRICT.decodeAll("$Version=\"1\"; id=\"a\";$Path=\"/\""))
        .extracting(Cookie::name)
        .containsExactly("id");
    assertThat(ServerCookieDecoder.STRICT.decodeAll("$id=a")).hasSize(1);
    assertThat(ClientCookieDecoder.STRICT.decode("a=b; Max-Age=" + "9".repeat(30)).maxAge())
        .isEqualTo(Long.MAX_VALUE);
  }
}
