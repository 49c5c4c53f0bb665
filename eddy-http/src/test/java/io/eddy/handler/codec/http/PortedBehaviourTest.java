package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.http.HttpClientUpgradeHandler.UpgradeEvent;
import io.eddy.handler.codec.http.cookie.ClientCookieDecoder;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Details that programs written for Netty depend on. */
class PortedBehaviourTest {
  @ParameterizedTest
  @ValueSource(strings = {"101 Go|Upgrade: x", "200 OK|Content-Length: 0"})
  void aRequestMayBeWrittenAsSoonAsAnUpgradeIsDecided(String answer) {
    var codec = new HttpClientCodec();
    var target =
        new HttpClientUpgradeHandler.UpgradeCodec() {
          @Override
          public CharSequence protocol() {
            return "x";
          }

          @Override
          public Collection<CharSequence> setUpgradeHeaders(
              ChannelHandlerContext ctx, HttpRequest request) {
            return List.of();
          }

          @Override
          public void upgradeTo(ChannelHandlerContext ctx, FullHttpResponse response) {}
        };
    List<Boolean> written = new ArrayList<>();
    var client =
        new EmbeddedChannel(
            codec,
            new HttpClientUpgradeHandler(codec, target, 0),
            new ChannelInboundHandlerAdapter() {
              @Override
              public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
                if (event != UpgradeEvent.UPGRADE_ISSUED)
                  ctx.writeAndFlush(new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.GET, "/next"))
                      .addListener(done -> written.add(done.isSuccess()));
              }
            });
    client.writeOutbound(new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.GET, "/"));
    client.writeInbound(Wire.bytes("HTTP/1.1 " + answer + "||"));
    assertThat(written).containsExactly(true);
    client.finishAndReleaseAll();
  }

  @ParameterizedTest
  @CsvSource({
    "GET, http://shop.test, http://shop.test/",
    "GET, http://shop.test:81?id=/7, http://shop.test:81/?id=/7",
    "GET, http://shop.test/a, http://shop.test/a",
    "GET, /a?to=http://b, /a?to=http://b",
    "GET, '', /",
    "CONNECT, shop.test:443, shop.test:443",
    "OPTIONS, *, *",
    "OPTIONS, http://shop.test, http://shop.test"
  })
  void anEmptyPathIsSentAsASlash(String method, String uri, String target) {
    var client = new EmbeddedChannel(new HttpRequestEncoder());
    client.writeOutbound(new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.valueOf(method), uri));
    assertThat(Wire.sent(client)).isEqualTo(method + " " + target + " HTTP/1.1||");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sid=\"9\",", "sid=9,", "sid=9,; Path=/", "; sid=9"})
  void separatorsAroundACookieAreSkipped(String header) {
    assertThat(ClientCookieDecoder.STRICT.decode(header).value()).isEqualTo("9");
  }

  @Test
  void aLaxCookieKeepsACommaThatMayBeItsOwn() {
    assertThat(ClientCookieDecoder.LAX.decode("ids=1,2,").value()).isEqualTo("1,2,");
    assertThat(ClientCookieDecoder.LAX.decode("sid=\"9\",").value()).isEqualTo("9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"?=flag|{flag=[]}", "?==a=b|{a=[b]}", "?a=1&=&b|{a=[1], b=[]}", "?a==b|{a=[=b]}"})
  void anEqualsSignBeforeANameIsSkipped(String uri, String parameters) {
    assertThat(new QueryStringDecoder(uri).parameters()).hasToString(parameters);
  }

  @Test
  void aLargeFormIsReadWhole() {
    String form = "id=1&".repeat(100_000);
    assertThat(new QueryStringDecoder(form, false).parameters().get("id")).hasSize(100_000);
    assertThatThrownBy(new QueryStringDecoder(form + "x", false)::parameters)
        .hasMessageContaining("more than 100000");
  }

  @Test
  void aTildeIsNotEscaped() {
    var encoder = new QueryStringEncoder("/");
    encoder.addParam("~", "~kim %7E+*~");
    assertThat(encoder).hasToString("/?~=~kim%20%257E%2B*~");
  }

  @ParameterizedTest
  @CsvSource({
    "a/b; charset=utf-16\", ISO-8859-1",
    "a/b; charset=\"utf-16, ISO-8859-1",
    "a/b; charset=utf-16 x, ISO-8859-1",
    "a/b;charset=\"utf-16\", UTF-16",
    "a/b; Charset=utf-16 ; x=y, UTF-16",
    "charset=utf-16, UTF-16"
  })
  void aMalformedCharsetGivesTheDefault(String contentType, String charset) {
    assertThat(HttpUtil.getCharset(contentType, ISO_8859_1).name()).isEqualTo(charset);
  }

  /** RFC 9112 section 6.3 no longer lets the parts' boundary end a body. */
  @Test
  void byteRangesWithoutALengthEndWithTheConnection() {
    var server = new EmbeddedChannel(new HttpServerCodec(), new HttpServerKeepAliveHandler());
    server.writeInbound(Wire.bytes("GET / HTTP/1.1||"));
    var response = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.PARTIAL_CONTENT);
    response.headers().set("content-type", "multipart/byteranges; boundary=x");
    server.writeOutbound(response);
    assertThat(server.isOpen()).isFalse();
    server.finishAndReleaseAll();
  }

  @Test
  void aSubclassMayHandTheEncoderBuffersBetweenMessages() {
    var server =
        new EmbeddedChannel(
            new HttpResponseEncoder() {
              @Override
              public boolean acceptOutboundMessage(Object message) {
                return true;
              }
            });
    server.writeOutbound(
        Unpooled.EMPTY_BUFFER, Wire.ok(Wire.bytes("a")), Wire.bytes(""), Wire.bytes("raw"));
    assertThat(Wire.sent(server)).isEqualTo("HTTP/1.1 200 OK|content-length: 1||araw");
  }

  /** A framework's own kind of content, which may be a head too, and refuses {@code replace}. */
  private static Object foreign(String body, Class<?>... kinds) {
    ByteBuf content = Wire.bytes(body);
    var whole = new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.OK, content);
    return Proxy.newProxyInstance(
        HttpContent.class.getClassLoader(),
        kinds,
        (self, method, arguments) -> {
          assertThat(method.getName()).isNotEqualTo("replace");
          Object result = method.invoke(whole, arguments);
          return result == whole ? self : result;
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theCompressorTakesAHeadThatIsAContentToo(boolean streams) {
    var server = new EmbeddedChannel(new HttpServerCodec(), new HttpContentCompressor());
    server.writeInbound(Wire.bytes("GET / HTTP/1.1|Accept-Encoding: gzip||"));
    if (streams)
      server.writeOutbound(
          foreign("a", HttpResponse.class, HttpContent.class),
          foreign("b", HttpContent.class),
          foreign("c", LastHttpContent.class));
    else server.writeOutbound(foreign("abc", HttpResponse.class, LastHttpContent.class));
    var client =
        new EmbeddedChannel(
            new HttpResponseDecoder(), new HttpContentDecompressor(), new HttpObjectAggregator(9));
    for (ByteBuf piece; (piece = server.readOutbound()) != null; ) client.writeInbound(piece);
    FullHttpResponse response = client.readInbound();
    assertThat(response.headers().get("vary")).isEqualTo("accept-encoding");
    assertThat(response.content().toString(ISO_8859_1)).isEqualTo("abc");
    response.release();
    server.finishAndReleaseAll();
    client.finishAndReleaseAll();
  }

  @Test
  void theSchemesHaveTheirNamesAndPorts() {
    assertThat(HttpScheme.HTTP.name() + ":" + HttpScheme.HTTP.port()).isEqualTo("http:80");
    assertThat(HttpScheme.HTTPS + ":" + HttpScheme.HTTPS.port()).isEqualTo("https:443");
  }
}
