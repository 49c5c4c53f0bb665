package io.eddy.handler.codec.http;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.TooLongFrameException;
import io.eddy.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.TextWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketClientHandshakeException;
import io.eddy.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.eddy.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.eddy.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.eddy.handler.codec.http.websocketx.WebSocketVersion;
import java.net.URI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case spoils one part of a sound handshake. */
class WebSocketHandshakeTest {
  private final EmbeddedChannel server =
      new EmbeddedChannel(
          new HttpServerCodec(),
          new WebSocketServerProtocolHandler("/ws"),
          new WebSocketFrameAggregator(3));
  private final EmbeddedChannel client = new EmbeddedChannel(new HttpClientCodec());
  private String request;

  @BeforeEach
  void begin() {
    server.freezeTime();
    client.freezeTime();
    client
        .pipeline()
        .addLast(
            new WebSocketClientProtocolHandler(
                URI.create("ws://localhost/ws"), WebSocketVersion.V13, null, false, null, 100));
    request = Wire.sent(client);
  }

  @AfterEach
  void release() {
    server.finishAndReleaseAll();
    if (client.isOpen()) client.pipeline().remove(WebSocketClientProtocolHandler.class);
    client.finishAndReleaseAll();
  }

  private String ask(String input) {
    server.writeInbound(Wire.bytes(input));
    return Wire.sent(server);
  }

  @ParameterizedTest
  @CsvSource({
    "GET, POST, GET",
    "HTTP/1.1, HTTP/1.0, HTTP/1.1 GET",
    "upgrade: websocket, upgrade: other, Upgrade: websocket",
    "connection: upgrade, a: b, Connection: upgrade",
    "==|, |, Sec-WebSocket-Key",
    "||, |content-length: 1||a, no body"
  })
  void theServerRefuses(String sound, String spoilt, String rule) {
    assertThat(ask(request.replace(sound, spoilt))).startsWith("HTTP/1.1 400").contains(rule);
    assertThat(server.isOpen()).isFalse();
    assertThat(server.inboundMessages()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "GET, GET, 101",
    "version: 13, version: 8, 426",
    "upgrade: websocket, a: b, 400",
    "|, |x-, 426"
  })
  void theAnswerWaitsForEarlierResponses(String sound, String spoilt, int status) {
    server
        .pipeline()
        .addAfter(server.pipeline().firstContext().name(), "whole", new HttpObjectAggregator(0));
    String asked = request.replace(sound, spoilt).replace("|x-|x-", "||");
    assertThat(ask("GET /slow HTTP/1.1||" + asked)).isEmpty();
    server.releaseInbound();
    server.writeOutbound(Wire.ok(Wire.bytes("slow")));
    server.runPendingTasks();
    assertThat(Wire.sent(server)).startsWith("HTTP/1.1 200").contains("slowHTTP/1.1 " + status);
  }

  @Test
  void framesBehindAWaitingHandshakeArriveHoweverItIsSplit() {
    String input = "GET /slow HTTP/1.1||" + request + "\u0081\u0081\0\0\0\0a";
    for (char each : input.replace("|", "\r\n").toCharArray())
      assertThat(ask(String.valueOf(each))).isEmpty();
    server.releaseInbound();
    server.writeOutbound(Wire.ok(Wire.bytes("slow")));
    server.runPendingTasks();
    assertThat(Wire.sent(server)).contains("slowHTTP/1.1 101");
    TextWebSocketFrame frame = server.readInbound();
    assertThat(frame.text()).isEqualTo("a");
    frame.release();
  }

  @Test
  void requestsBehindAWaitingRefusalWaitToo() {
    ask("GET /slow HTTP/1.1||GET /ws HTTP/1.1||GET /next HTTP/1.1||");
    assertThat(server.inboundMessages()).hasSize(2);
    server.releaseInbound();
    server.writeOutbound(Wire.ok(Wire.bytes("slow")));
    server.runPendingTasks();
    assertThat(Wire.sent(server)).contains("slowHTTP/1.1 426");
    assertThat(server.<HttpRequest>readInbound().uri()).isEqualTo("/next");
  }

  @Test
  void aClientOfAnotherVersionMayTryAgain() {
    assertThat(ask(request.replace("version: 13", "version: 8")))
        .startsWith("HTTP/1.1 426")
        .contains("sec-websocket-version: 13", "connection: upgrade");
    assertThat(ask(request)).startsWith("HTTP/1.1 101");
  }

  @ParameterizedTest
  @CsvSource({
    "1.1 101, 1.1 403, answered 403",
    "upgrade: websocket, upgrade: other, another protocol",
    "=|, |, Sec-WebSocket-Accept",
    "||, |sec-websocket-protocol: a||, subprotocols",
    "||, |sec-websocket-extensions: a||, extension",
    "||, |a||, no colon"
  })
  void theClientRefuses(String sound, String spoilt, String fault) {
    String response = ask(request).replace(sound, spoilt);
    assertThatThrownBy(() -> client.writeInbound(Wire.bytes(response)))
        .isInstanceOf(WebSocketClientHandshakeException.class)
        .hasMessageContaining(fault);
    assertThat(client.isOpen()).isFalse();
  }

  @Test
  void theClientGivesUpOnASilentServer() {
    client.advanceTimeBy(11, SECONDS);
    client.runPendingTasks();
    assertThatThrownBy(client::checkException).hasMessageContaining("10000 ms");
    assertThat(client.isOpen()).isFalse();
  }

  @Test
  void theServerGivesUpOnAResponseThatCannotGo() {
    server
        .pipeline()
        .addFirst(
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void flush(ChannelHandlerContext ctx) {}
            });
    assertThat(ask(request)).isEmpty();
    assertThat(server.isOpen()).isTrue();
    server.advanceTimeBy(11, SECONDS);
    server.runPendingTasks();
    assertThat(server.isOpen()).isFalse();
  }

  @Test
  void fragmentsPastTheLimitCloseWith1009() {
    ask(request);
    assertThatThrownBy(() -> ask("\2\u0082maskab\u0080\u0082maskcd\u0082\u0081maske"))
        .isInstanceOf(TooLongFrameException.class);
    String close = Wire.sent(server);
    assertThat(close).startsWith("\u0088").endsWith("3 bytes");
    assertThat(close.charAt(2) << 8 | close.charAt(3)).isEqualTo(1009);
    assertThat(server.inboundMessages()).isEmpty();
    assertThat(server.isOpen()).isFalse();
  }

  @Test
  void theServerGivesUpOnACloseFrameThatCannotGo() {
    assertThat(ask(request)).startsWith("HTTP/1.1 101");
    server.write(new CloseWebSocketFrame());
    server.advanceTimeBy(11, SECONDS);
    server.runPendingTasks();
    assertThat(server.isOpen()).isFalse();
  }
}
