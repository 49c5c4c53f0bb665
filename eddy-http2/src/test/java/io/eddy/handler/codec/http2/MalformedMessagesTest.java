package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.GET;
import static io.eddy.handler.codec.http2.RawPeer.POST;
import static io.eddy.handler.codec.http2.RawPeer.head;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.testkit.TestStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MalformedMessagesTest extends OnEmbeddedChannel {
  static Stream<String> malformedRequests() {
    return Stream.of(
        ":scheme=http|:path=/",
        ":method=GET|:path=/",
        ":method=GET|:scheme=http",
        ":method=GET|:scheme=http|:path=",
        ":method=GET|:scheme=http|:path=a",
        ":method=GET|:scheme=http|:path=*",
        ":method=GET / HTTP/1.1|:scheme=http|:path=/",
        ":method=GET|:scheme=http|a=b|:path=/",
        ":method=CONNECT",
        ":method=CONNECT|:authority=a:1|:path=/",
        GET + "|:path=/",
        GET + "|:status=200",
        GET + "|:other=1",
        GET + "|Upper=1",
        GET + "|=1",
        GET + "|a b=1",
        GET + "|a:b=1",
        GET + "|\u00e9=1",
        GET + "|a=b\rc",
        GET + "|a=b\nc",
        GET + "|a=b\0c",
        GET + "a\r\nb: c",
        GET + "|connection=close",
        GET + "|keep-alive=1",
        GET + "|proxy-connection=close",
        GET + "|upgrade=websocket",
        GET + "|transfer-encoding=chunked",
        GET + "|te=gzip",
        GET + "|content-length=1",
        GET + "|content-length=-0",
        GET + "|content-length=+0",
        GET + "|content-length=0x0",
        GET + "|content-length=",
        GET + "|content-length=0|content-length=1",
        GET + "|content-length=18446744073709551616");
  }

  @ParameterizedTest
  @MethodSource("malformedRequests")
  void aMalformedRequestReachesNoHandlerAndHarmsNoOther(String fields) {
    serve();
    assertThat(peer.headers(1, fields, true).drain()).containsExactly("RESET 1 PROTOCOL_ERROR");
    assertThat(streams).isEmpty();
    assertThat(connection.events).isEmpty();
    request(3, GET, true);
    assertThat(streams.getFirst().events).containsExactly(GET + " end");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        GET + "|te=trailers",
        GET + "|a=",
        GET + "|a=\u00e9\t\u00ff",
        GET + "|content-length=0",
        GET + "|cookie=a|cookie=b",
        GET + "|x-connection=close|connections=1|upgrades=1",
        GET + "/a?b=c%20d",
        ":method=OPTIONS|:scheme=https|:path=*",
        ":method=CONNECT|:authority=a.test:443",
        ":path=/|:scheme=http|:method=PROPFIND|host=a.test"
      })
  void anUnusualRequestIsRead(String fields) {
    serve();
    request(1, fields, true);
    assertThat(streams.getFirst().events).containsExactly(fields + " end");
    assertThat(peer.drain()).isEmpty();
  }

  @Test
  void theBodyAndTrailersOfARefusedRequestAreDropped() {
    serve();
    peer.headers(1, POST + "|Upper=1", false).data(1, 0, 40_000, false).headers(1, "a=b", true);
    assertThat(peer.drain()).containsExactly("RESET 1 PROTOCOL_ERROR", "WINDOW 0 32768");
    assertThat(streams).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"6, false", "6, true", "4, true"})
  void aBodyFailsAtTheFrameThatBeliesItsLength(int second, boolean isLast) {
    serve();
    request(1, POST + "|content-length=10", false);
    peer.data(1, 0, 5, false).data(1, 5, second, isLast);
    assertThat(peer.drain()).containsExactly("RESET 1 PROTOCOL_ERROR");
    assertThat(streams.getFirst().events).endsWith("error PROTOCOL_ERROR", "closed");
    assertThat(streams.getFirst().received()).isEqualTo(5);
  }

  @Test
  void paddingIsNoPartOfTheLength() {
    serve();
    request(1, POST + "|content-length=2|content-length=2", false);
    byte[] padded = ByteBuffer.allocate(10).put((byte) 7).put(TestStream.bytes(0, 2)).array();
    peer.send(RawPeer.DATA, RawPeer.PADDED, 1, padded).headers(1, "a=b", true);
    assertThat(streams.getFirst().events).containsExactly(POST + "|content-length=2", "a=b end");
    assertThat(streams.getFirst().received()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "a=b, false, 5",
    ":path=/, true, 5",
    "transfer-encoding=chunked, true, 5",
    "a=b, true, 4"
  })
  void badTrailersFailTheStream(String fields, boolean isLast, int length) {
    serve();
    request(1, POST + "|content-length=5", false);
    assertThat(peer.data(1, 0, length, false).headers(1, fields, isLast).drain())
        .containsExactly("RESET 1 PROTOCOL_ERROR");
    assertThat(streams.getFirst().events)
        .containsExactly(POST + "|content-length=5", "error PROTOCOL_ERROR", "closed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a=b",
        ":status=20",
        ":status=abc",
        ":status=101",
        ":status=103",
        ":status=200|:path=/",
        ":status=200|connection=close",
        ":status=200|content-length=1"
      })
  void aMalformedResponseFailsItsStream(String fields) {
    connect();
    Seen response = client.get("/");
    assertThat(peer.headers(response(), fields, true).drain())
        .containsExactly("RESET 3 PROTOCOL_ERROR");
    assertThat(response.events).containsExactly("error PROTOCOL_ERROR", "closed");
  }

  private int response() {
    return peer.next().stream();
  }

  @ParameterizedTest
  @CsvSource({"HEAD, 200", "GET, 304", "GET, 204"})
  void aResponseWithoutABodyMayStateALength(String method, int status) {
    connect();
    Seen response = client.send(head(GET.replace("GET", method), true));
    peer.headers(response(), ":status=" + status + "|content-length=9", false).data(3, 0, 0, true);
    assertThat(response.events).endsWith("end after 0", "closed");
  }

  @ParameterizedTest
  @CsvSource({"9, end after 9", "10, error PROTOCOL_ERROR", "8, error PROTOCOL_ERROR"})
  void theResponseToAnUpgradeIsHeldToItsLengthOnceItHasABody(int length, String outcome)
      throws Exception {
    Http2FrameCodec codec = Http2FrameCodecBuilder.forClient().build();
    var response = new Seen();
    attach(codec, new Http2MultiplexHandler(new Seen(), response), connection);
    codec.onHttpClientUpgrade();
    peer.startAsServer(new Http2Settings())
        .headers(1, ":status=200|content-length=9", false)
        .data(1, 0, length, true);
    assertThat(response.events).endsWith(outcome, "closed");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFramePastTheEndIsAnErrorEvenInTheReadThatBringsTheAnswer(boolean handlerCloses) {
    serve(
        Http2FrameCodecBuilder.forServer(),
        stream ->
            stream
                .pipeline()
                .addLast(
                    new Site(),
                    new Seen() {
                      @Override
                      public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                        if (handlerCloses) ctx.close();
                      }
                    }));
    var both = new ByteArrayOutputStream();
    both.writeBytes(
        RawPeer.frame(
            RawPeer.HEADERS,
            RawPeer.END_HEADERS | RawPeer.END_STREAM,
            1,
            RawPeer.block(GET + "bytes/5")));
    both.writeBytes(RawPeer.frame(RawPeer.DATA, 0, 1, new byte[1]));
    assertThat(peer.heardOf(1).write(both.toByteArray()).ping())
        .containsOnlyOnce("RESET 1 STREAM_CLOSED");
  }

  @Test
  void aTunnelHasNoLength() {
    connect();
    Seen tunnel = client.send(head(":method=CONNECT|:authority=a.test:1", false));
    peer.headers(response(), ":status=200|content-length=0", false).data(3, 0, 100, true);
    assertThat(tunnel.events).endsWith("end after 100");
  }

  @Test
  void aBrokenHeaderBlockClosesTheConnectionWithTheReason() {
    serve();
    peer.send(RawPeer.HEADERS, RawPeer.END_HEADERS, 1, new byte[] {(byte) 0xfe});
    assertThat(peer.drain())
        .containsExactly("GOAWAY 0 COMPRESSION_ERROR The table has no entry 126");
    assertThat(connection.events).containsExactly("error COMPRESSION_ERROR", "closed");
  }

  @Test
  void http1IsNamedAsTheReason() {
    attach(Http2FrameCodecBuilder.forServer().build(), connection);
    assertThat(peer.write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8)).drain().getLast())
        .contains("GOAWAY 0 PROTOCOL_ERROR", "HTTP/1.x");
    assertThat(channel.isOpen()).isFalse();
  }
}
