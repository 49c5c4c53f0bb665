package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.EncoderException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecoderConfigTest {
  private static final String CHUNKED = "PUT / HTTP/1.1|transfer-encoding: chunked||";

  private final HttpDecoderConfig config = new HttpDecoderConfig();

  /** The same whole and byte by byte. A # stands for a vertical tab. */
  private String decode(String text) {
    byte[] input = text.replace("|", "\r\n").replace('#', '\13').getBytes(ISO_8859_1);
    List<String> results = new ArrayList<>();
    for (int size : new int[] {1, input.length}) {
      var decoder =
          text.startsWith("HTTP")
              ? new HttpResponseDecoder(config)
              : new HttpRequestDecoder(config);
      results.add(Wire.decode(decoder, input, () -> size).replace('\13', '#'));
    }
    assertThat(results).containsOnly(results.getFirst());
    return results.getFirst();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, Integer.MAX_VALUE})
  void anyInitialBufferHoldsAHead(int size) {
    config.setInitialBufferSize(size);
    assertThat(decode(CHUNKED + "0|t: v||")).isEqualTo("PUT /[transfer-encoding=chunked][t=v];");
  }

  @Test
  void theInitialBufferIsWhatAHeadStartsWith() {
    var parser = new HttpRequestDecoder(config.setInitialBufferSize(4)).parser;
    var input = Wire.bytes("GET /a-long-path");
    parser.parse(input, new ArrayList<>());
    input.release();
    assertThat(parser.heldBytes()).isEqualTo(2 * (4 + Words.PADDING));
  }

  @Test
  void chunksCanBeRefused() {
    config.setChunkedSupported(false);
    assertThat(decode(CHUNKED + "0||")).startsWith("!Chunked");
    assertThat(decode("HTTP/1.1 200 OK|transfer-encoding: gzip, chunked||")).startsWith("!Chunked");
    assertThat(decode("PUT / HTTP/1.1|content-length: 1||a")).endsWith("a[];");
  }

  @Test
  void chunksCanBeKeptWhole() {
    var channel =
        new EmbeddedChannel(
            new HttpRequestDecoder(config.setAllowPartialChunks(false).setMaxChunkSize(4)));
    for (String read : List.of(CHUNKED + "3|a", "bc|6|ab", "cde", "f|3|a"))
      channel.writeInbound(Wire.bytes(read));
    assertThat(channel.inboundMessages().stream().skip(1))
        .map(piece -> ((HttpContent) piece).content().toString(ISO_8859_1))
        .containsExactly("abc", "abcd", "ef");
    channel.finishAndReleaseAll();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          PUT / HTTP/1.1|content-length: 3 => PUT /[transfer-encoding=chunked, connection=close]
          PUT / HTTP/1.0|connection: keep-alive => PUT /[transfer-encoding=chunked, connection=close]
          HTTP/1.1 200 OK|content-length: 3 => 200[transfer-encoding=chunked]
          """)
  void anAmbiguousFramingIsReadOnlyOnRequest(String start, String head) {
    String message = start + "|transfer-encoding: chunked||1|a|0||";
    assertThat(decode(message)).startsWith("!");
    config.setUseRfc9112TransferEncoding(false);
    assertThat(decode(message)).isEqualTo(head + "a[];");
  }

  @Test
  void noRequestIsReadBehindAnAmbiguousOne() {
    config.setUseRfc9112TransferEncoding(false);
    String rest = "transfer-encoding: chunked||0||GET /next HTTP/1.1||";
    for (String start : List.of("PUT / HTTP/1.1|content-length: 27|", "PUT / HTTP/1.0|"))
      assertThat(decode(start + rest)).endsWith("[];!A request follows one whose end is ambiguous");
    assertThat(decode("PUT / HTTP/1.1|" + rest)).endsWith("GET /next[][];");
  }

  @Test
  void withoutValidationOddFieldsAreReadButNotWritten() {
    String request = "PUT / HTTP/1.1|a[0]: b#c|transfer-encoding: chunked||0|t(: v||";
    assertThat(decode(request)).startsWith("!");
    config.setValidateHeaders(false);
    assertThat(decode(request)).isEqualTo("PUT /[a[0]=b#c, transfer-encoding=chunked][t(=v];");

    var proxy =
        new EmbeddedChannel(new HttpRequestEncoder(), new HttpRequestDecoder(99, 99, 99, false));
    proxy.writeInbound(Wire.bytes("GET / HTTP/1.1|a[0]: b||"));
    assertThat(proxy.writeAndFlush(proxy.readInbound()).cause())
        .isInstanceOf(EncoderException.class);
    proxy.finishAndReleaseAll();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "content-length : 1",
        "content-length#: 1",
        "content-length: #1",
        "transfer-encoding: #chunked",
        "transfer-encoding: chunked#",
        "a: b| content-length: 1",
        "a: b\ncontent-length: 1",
        "a: b\rcontent-length: 1",
        "a: b\0"
      })
  void withoutValidationAnUnclearEndIsStillRefused(String field) {
    config.setValidateHeaders(false).setAllowDuplicateContentLengths(true);
    assertThat(decode("PUT / HTTP/1.1|" + field + "||0||")).startsWith("!");
  }

  private static final class Picky extends DefaultHttpHeaders implements HttpHeadersFactory {
    @Override
    public HttpHeaders add(CharSequence name, Object value) {
      if (name.toString().equals("banned")) throw new IllegalArgumentException("Not here");
      if (name.toString().equals("odd")) throw new IllegalStateException("Not now");
      return super.add(name, value);
    }

    @Override
    public HttpHeaders newHeaders() {
      return new Picky();
    }

    @Override
    public HttpHeaders newEmptyHeaders() {
      return newHeaders();
    }
  }

  @Test
  void factoriesMakeHeadersAndTrailers() {
    config.setHeadersFactory(new Picky()).setTrailersFactory(new Picky());
    var server = new EmbeddedChannel(new HttpServerCodec(config.clone()));
    server.writeInbound(Wire.bytes(CHUNKED + "0|t: v||"));
    HttpHeaders headers = server.<HttpRequest>readInbound().headers();
    HttpHeaders trailers = server.<LastHttpContent>readInbound().trailingHeaders();
    assertThat(List.of(headers, trailers)).hasOnlyElementsOfType(Picky.class);
    assertThat(headers.entries() + "" + trailers.entries())
        .isEqualTo("[transfer-encoding=chunked][t=v]");

    server.pipeline().addLast(Wire.naiveEcho());
    server.writeOutbound(Wire.ok(Wire.bytes("")));
    server.writeInbound(Wire.bytes("GET / HTTP/1.1|banned: 1||"));
    assertThat(Wire.sent(server)).contains("HTTP/1.1 400").endsWith("Not here\n");
  }

  @Test
  void whateverAFactoryThrowsEndsTheInput() {
    config.setHeadersFactory(new Picky()).setTrailersFactory(new Picky());
    String body = "GET /next HTTP/1.1||";
    assertThat(decode("PUT / HTTP/1.1|odd: 1|content-length: 22||" + body)).isEqualTo("!Not now");
    assertThat(decode(CHUNKED + "0|odd: 1||" + body)).endsWith("chunked]!Not now");
  }

  @ParameterizedTest
  @CsvSource({
    "'', -1, -1",
    "' a', 0, 0",
    "'a\tb ', -1, 1",
    "a\177, 1, 1",
    "a\u00e9, -1, 1",
    "a\u0161, 1, 1"
  })
  void validationFindsTheFirstBadCharacter(String text, int inValue, int inToken) {
    assertThat(HttpHeaderValidationUtil.validateValidHeaderValue(text)).isEqualTo(inValue);
    assertThat(HttpHeaderValidationUtil.validateToken(text)).isEqualTo(inToken);
  }

  @Test
  void fieldsOfOneConnectionAreKnown() {
    var names =
        List.of("Connection", "keep-alive", "proxy-connection", "transfer-encoding", "upgrade");
    assertThat(names).allMatch(name -> HttpHeaderValidationUtil.isConnectionHeader(name, true));
    assertThat(HttpHeaderValidationUtil.isConnectionHeader("trailer", false)).isFalse();
    assertThat(HttpHeaderValidationUtil.isConnectionHeader("TE", false)).isTrue();
    assertThat(HttpHeaderValidationUtil.isConnectionHeader("TE", true)).isFalse();
    assertThat(HttpHeaderValidationUtil.isTeNotTrailers("TE", "gzip")).isTrue();
    assertThat(HttpHeaderValidationUtil.isTeNotTrailers("TE", "Trailers")).isFalse();
    assertThat(HttpHeaderValidationUtil.isTeNotTrailers("a", "gzip")).isFalse();
  }
}
