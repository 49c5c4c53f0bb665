package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.websocketx.WebSocketVersion.V13;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.eddy.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.eddy.handler.codec.http.websocketx.WebSocketClientHandshaker;
import io.eddy.handler.codec.http.websocketx.WebSocketClientHandshaker13;
import io.eddy.handler.codec.http.websocketx.WebSocketClientHandshakerFactory;
import io.eddy.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.eddy.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.eddy.handler.codec.http.websocketx.WebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.eddy.handler.codec.http.websocketx.WebSocketFrameEncoder;
import io.eddy.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The handshakers as frameworks use them: made by hand, and subclassed. */
class WebSocketHandshakerTest {
  private static final URI CHAT = URI.create("ws://kim@chat.test:81/r?q#f");

  private final List<String> calls = new ArrayList<>();
  private final EmbeddedChannel client = new EmbeddedChannel(new HttpClientCodec());
  private final EmbeddedChannel server = new EmbeddedChannel(new HttpServerCodec());

  @AfterEach
  void release() {
    client.finishAndReleaseAll();
    server.finishAndReleaseAll();
  }

  private <T> T called(String hook, T result) {
    calls.add(hook);
    return result;
  }

  private static void carry(EmbeddedChannel from, EmbeddedChannel to) {
    for (ByteBuf piece; (piece = from.readOutbound()) != null; ) to.writeInbound(piece);
  }

  private HttpRequest request(WebSocketClientHandshaker handshaker) {
    client.pipeline().addLast(new WebSocketClientProtocolHandler(handshaker));
    carry(client, server);
    HttpRequest request = server.readInbound();
    server.releaseInbound();
    return request;
  }

  @Test
  void theClientsHooksAreCalledInOrder() {
    var handshaker =
        new WebSocketClientHandshaker13(CHAT, V13, null, false, null, 99) {
          @Override
          protected FullHttpRequest newHandshakeRequest() {
            calls.add("request");
            return super.newHandshakeRequest();
          }

          @Override
          protected String upgradeUrl(URI target) {
            return called("url", "/other");
          }

          @Override
          protected void verify(FullHttpResponse response) {
            super.verify(called("verify", response));
          }

          @Override
          protected WebSocketFrameEncoder newWebSocketEncoder() {
            return called("encoder", super.newWebSocketEncoder());
          }

          @Override
          protected WebSocketFrameDecoder newWebsocketDecoder() {
            return called("decoder", super.newWebsocketDecoder());
          }
        };
    HttpRequest request = request(handshaker);
    assertThat(request.uri()).isEqualTo("/other");
    assertThat(calls).containsExactly("request", "url", "encoder");
    new WebSocketServerHandshaker13("/", null, false, 99).handshake(server, request);
    carry(server, client);
    assertThat(calls).containsExactly("request", "url", "encoder", "verify", "decoder");
    assertThat(client.pipeline().names()).startsWith("ws-decoder", "ws-encoder");
  }

  @Test
  void theServersHooksAreCalledInOrder() {
    var handshaker =
        new WebSocketServerHandshaker13("/", null, false, 99) {
          @Override
          protected FullHttpResponse newHandshakeResponse(
              FullHttpRequest request, HttpHeaders extra) {
            return super.newHandshakeResponse(called("response", request), extra);
          }

          @Override
          protected String selectSubprotocol(String requested) {
            return called(requested, "b");
          }

          @Override
          protected WebSocketFrameEncoder newWebSocketEncoder() {
            return called("encoder", super.newWebSocketEncoder());
          }

          @Override
          protected WebSocketFrameDecoder newWebsocketDecoder() {
            return called("decoder", super.newWebsocketDecoder());
          }
        };
    var asker = new WebSocketClientHandshaker13(CHAT, V13, "a,b", false, null, 99);
    HttpRequest request = request(asker);
    var later =
        new ChannelOutboundHandlerAdapter() {
          @Override
          public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            ctx.write(called("a write behind the context", message), promise);
          }
        };
    ChannelHandlerContext ctx = server.pipeline().addLast(later).context(later);
    assertThat(handshaker.handshake(ctx, request).isSuccess()).isTrue();
    carry(server, client);
    assertThat(calls).containsExactly("response", "a,b", "encoder", "decoder");
    assertThat(handshaker.selectedSubprotocol())
        .isEqualTo(asker.actualSubprotocol())
        .isEqualTo("b");
  }

  @Test
  void everyOptionOfTheFactoryTakesEffect() {
    var handshaker =
        WebSocketClientHandshakerFactory.newHandshaker(
            CHAT, V13, null, false, null, 99, false, true, 50, true, false);
    HttpRequest request = request(handshaker);
    assertThat(request.uri()).isEqualTo("ws://chat.test:81/r?q");
    assertThat(request.headers().contains("origin")).isFalse();
    new WebSocketServerHandshaker13("/", null, false, 99).handshake(server, request);
    carry(server, client);

    client.writeInbound(Wire.bytes("\202\201\0\0\0\0a"));
    assertThat(client.<WebSocketFrame>readInbound().content().readByte()).isEqualTo((byte) 'a');
    client.freezeTime();
    handshaker.close(client, new CloseWebSocketFrame());
    assertThat(Wire.sent(client)).isEqualTo("\210\0");
    for (boolean open : new boolean[] {true, false}) {
      client.advanceTimeBy(49, MILLISECONDS);
      client.runPendingTasks();
      assertThat(client.isOpen()).isEqualTo(open);
    }
  }

  /** RFC 6455 section 4.2.1 says that the server must refuse it. */
  @Test
  void aKeyOfAnotherLengthIsRefused() {
    HttpRequest request =
        request(new WebSocketClientHandshaker13(CHAT, V13, null, false, null, 99));
    request.headers().set("sec-websocket-key", "c2hvcnQ=");
    var handshaker = new WebSocketServerHandshaker13("/", null, false, 99);
    assertThatThrownBy(() -> handshaker.handshake(server, request))
        .hasMessageContaining("16 bytes");
    assertThatThrownBy(client::finish).hasMessageContaining("closed during");
  }

  @ParameterizedTest
  @ValueSource(ints = {5001, 65535, -1})
  void closeCodesPastTheRegisteredOnesTravel(int code) {
    var channel =
        new EmbeddedChannel(
            new WebSocket13FrameEncoder(true), new WebSocket13FrameDecoder(true, false, 99));
    channel.writeOutbound(new CloseWebSocketFrame(WebSocketCloseStatus.valueOf(code)));
    carry(channel, channel);
    assertThat(channel.<CloseWebSocketFrame>readInbound().statusCode()).isEqualTo(code);
    assertThatThrownBy(() -> new CloseWebSocketFrame(65536, "")).hasMessageContaining("65536");
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "true, 2", "true, 131", "true, 70001", "false, 1024"})
  void aMaskedOrSmallFrameIsOneBuffer(boolean masked, int size) {
    byte[] payload = new byte[size];
    new Random(size).nextBytes(payload);
    var channel =
        new EmbeddedChannel(
            new WebSocket13FrameEncoder(masked),
            new WebSocket13FrameDecoder(masked, false, 1 << 20));
    channel.writeOutbound(new BinaryWebSocketFrame(Wire.direct(payload)));
    channel.writeInbound(channel.<ByteBuf>readOutbound());
    assertThat(ByteBufUtil.getBytes(channel.<WebSocketFrame>readInbound().content()))
        .isEqualTo(payload);
    assertThat(channel.finish()).isFalse();
  }
}
