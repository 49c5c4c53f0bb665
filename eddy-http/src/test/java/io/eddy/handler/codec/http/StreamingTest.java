package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.handler.stream.ChunkedStream;
import io.eddy.handler.stream.ChunkedWriteHandler;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that come and go in pieces. */
class StreamingTest {
  private final EmbeddedChannel server = new EmbeddedChannel(new HttpServerCodec());
  private final EmbeddedChannel client = new EmbeddedChannel(new HttpClientCodec());

  @AfterEach
  void release() {
    server.finishAndReleaseAll();
    client.finishAndReleaseAll();
  }

  private static HttpResponse head(boolean chunked) {
    var head = new DefaultHttpResponse(HTTP_1_1, HttpResponseStatus.OK);
    HttpUtil.setTransferEncodingChunked(head, chunked);
    return head;
  }

  @Test
  void aChunkedInputEndsWithItsTrailers() {
    server.pipeline().addLast(new ChunkedWriteHandler(), new HttpServerKeepAliveHandler());
    server.writeInbound(Wire.bytes("GET / HTTP/1.1|Connection: close||"));
    server.writeOutbound(
        head(true),
        new HttpChunkedInput(
            new ChunkedStream(new ByteArrayInputStream("abc".getBytes(ISO_8859_1)), 2),
            new DefaultLastHttpContent(Wire.bytes("d"), new DefaultHttpHeaders().add("t", "v"))));
    assertThat(Wire.sent(server)).endsWith("||2|ab|1|c|1|d|0|t: v||");
    assertThat(server.isOpen()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"gzip, 0", "gzip, 5000", "deflate, 5000", "gzip, 9000000"})
  void aStreamIsCompressed(String coding, int size) throws IOException {
    byte[] body = new byte[size];
    var random = new Random(size);
    for (int at = 0; at < size; at += 50) body[at] = (byte) random.nextInt();
    server.pipeline().addLast(new HttpContentCompressor(1));
    client.pipeline().addLast(new HttpObjectAggregator(16 << 20));
    server.writeInbound(Wire.bytes("GET / HTTP/1.1|Accept-Encoding: " + coding + "||"));
    server.writeOutbound(
        head(false),
        Wire.direct(Arrays.copyOfRange(body, 0, size / 100)),
        Wire.bytes(""),
        new DefaultHttpContent(Wire.direct(Arrays.copyOfRange(body, size / 100, size))),
        LastHttpContent.EMPTY_LAST_CONTENT);
    for (ByteBuf piece; (piece = server.readOutbound()) != null; ) client.writeInbound(piece);
    FullHttpResponse response = client.readInbound();
    var in = new ByteArrayInputStream(ByteBufUtil.getBytes(response.content()));
    response.release();
    try (var inflated =
        coding.equals("gzip") ? new GZIPInputStream(in) : new InflaterInputStream(in)) {
      assertThat(Arrays.mismatch(inflated.readAllBytes(), body)).isEqualTo(-1);
    }
  }

  @Test
  void anExpectationIsMetOrRejectedInItsTurn() {
    server
        .pipeline()
        .addLast(
            new HttpServerExpectContinueHandler() {
              @Override
              protected HttpResponse acceptMessage(HttpRequest request) {
                return request.uri().equals("/yes") ? super.acceptMessage(request) : null;
              }
            });
    String rest = " HTTP/1.1|Expect: 100-continue|Content-Length: 1||";
    server.writeInbound(Wire.bytes("PUT /yes" + rest));
    assertThat(Wire.sent(server)).isEqualTo("HTTP/1.1 100 Continue||");
    server.writeInbound(Wire.bytes("aPUT /no" + rest + "bGET / HTTP/1.1||"));
    assertThat(Wire.sent(server)).isEmpty();
    assertThat(server.inboundMessages()).hasSize(2);
    server.writeOutbound(Wire.ok(Wire.bytes("a")));
    assertThat(Wire.sent(server)).contains("||aHTTP/1.1 417", "connection: close");
    assertThat(server.isOpen()).isFalse();
  }

  @Test
  void aRequestCutShortByAHalfCloseIsRefused() {
    server.writeInbound(Wire.bytes("PUT / HTTP/1.1|Content-Length: 2||a"));
    server.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
    assertThat(Wire.sent(server)).startsWith("HTTP/1.1 400");
    assertThat(server.isOpen()).isFalse();
  }

  @Test
  void aRefusalNeverJoinsABodyThatEndsWithTheConnection() {
    server.writeInbound(Wire.bytes("GET / HTTP/1.1||bad||"));
    server.writeOutbound(head(false), new DefaultLastHttpContent(Wire.bytes("body")));
    assertThat(Wire.sent(server)).isEqualTo("HTTP/1.1 200 OK||body");
    assertThat(server.isOpen()).isFalse();
  }

  @Test
  void aResetDoesNotCompleteABody() {
    client.pipeline().addLast(new HttpObjectAggregator(100));
    client.writeInbound(Wire.bytes("HTTP/1.1 200 OK||half"));
    client.pipeline().fireExceptionCaught(new IOException("Connection reset"));
    assertThatThrownBy(client::checkException).isInstanceOf(IOException.class);
    assertThatThrownBy(client::finish).hasMessageContaining("in the middle of a message");
    assertThat(client.inboundMessages()).isEmpty();
  }

  @Test
  void aRequestBodyMustBeDeclared() {
    client.writeOutbound(new DefaultHttpRequest(HTTP_1_1, HttpMethod.POST, "/"));
    assertThatThrownBy(() ->
            client.writeOutbound(new DefaultLastHttpContent(Wire.bytes("GET /inner HTTP/1.1||"))))
        .hasMessageContaining("Content-Length");
    assertThat(Wire.sent(client)).isEqualTo("POST / HTTP/1.1||");
  }

  @ParameterizedTest
  @ValueSource(ints = {Integer.MAX_VALUE, Integer.MAX_VALUE - 1})
  void theLargestLimitsAdmitEverything(int limit) {
    byte[] input =
        "PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\na: b\r\n\r\n"
            .getBytes(ISO_8859_1);
    assertThat(Wire.decode(new HttpRequestDecoder(limit, limit, limit), input, () -> 100))
        .isEqualTo("PUT /[Transfer-Encoding=chunked][a=b];");
  }
}
