package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.channel.socket.ChannelInputShutdownReadComplete;
import io.eddy.handler.ssl.SslHandler;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of bytes that arrive before a connection has changed its protocol. */
class TunnelTest {
  private final EmbeddedChannel channel = new EmbeddedChannel();
  private final List<String> seen = new ArrayList<>();
  private SslHandler tls;
  private Runnable afterMessage = () -> {};

  @BeforeEach
  void listen() throws Exception {
    var engine = SSLContext.getDefault().createSSLEngine();
    engine.setUseClientMode(false);
    tls = new SslHandler(engine);
    channel
        .pipeline()
        .addLast(
            new SimpleChannelInboundHandler<Object>() {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, Object message) {
                if (message instanceof HttpRequest request) seen.add(request.uri());
                if (message instanceof ByteBuf bytes) seen.add(bytes.toString(ISO_8859_1));
                if (message instanceof LastHttpContent) afterMessage.run();
              }

              @Override
              public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
                if (event instanceof ChannelInputShutdownEvent) seen.add("end");
                if (event instanceof ChannelInputShutdownReadComplete) seen.add("ended");
              }

              @Override
              public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {}
            });
  }

  @AfterEach
  void release() {
    channel.finishAndReleaseAll();
  }

  private void assertRefused() {
    assertThat(tls.handshakeFuture().cause()).hasMessageContaining("before TLS had started");
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void aProxyCannotSlipPlainTextIntoTls() {
    channel.pipeline().addFirst(new HttpClientCodec());
    afterMessage = () -> channel.pipeline().addFirst(tls).remove(HttpClientCodec.class);
    channel.writeOutbound(new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.CONNECT, "a:443"));
    channel.writeInbound(Wire.bytes("HTTP/1.1 200 OK||forged"));
    assertThat(seen).isEmpty();
    assertRefused();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CONNECT a:443 HTTP/1.1||GET /forged HTTP/1.1||",
        "OPTIONS * HTTP/1.1|Upgrade: TLS/1.2||GET /forged HTTP/1.1|Rest: "
      })
  void norCanAClient(String input) {
    channel.pipeline().addFirst(new HttpServerCodec());
    channel.writeInbound(Wire.bytes(input));
    channel.pipeline().addFirst(tls);
    assertThat(seen).hasSize(1);
    assertRefused();
  }

  @Test
  void tlsMayStartAtTheHeadOfAConnect() {
    channel
        .pipeline()
        .addFirst(
            new HttpServerCodec(),
            new SimpleChannelInboundHandler<HttpRequest>() {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, HttpRequest head) {
                ctx.pipeline().addFirst(tls);
              }
            });
    afterMessage = () -> seen.add("last");
    channel.writeInbound(Wire.bytes("CONNECT a:443 HTTP/1.1||"));
    assertThat(seen).containsExactly("last");
    assertThat(tls.handshakeFuture().isDone()).isFalse();
  }

  @Test
  void bytesBehindAConnectAreKeptForTheTunnel() {
    channel.pipeline().addFirst(new HttpServerCodec());
    channel.writeInbound(Wire.bytes("CONNECT a:22 HTTP/1.1||SSH-2.0"));
    channel.pipeline().remove(HttpServerCodec.class);
    assertThat(seen).containsExactly("a:22", "SSH-2.0");
  }

  @ParameterizedTest
  @CsvSource({"CONNECT a:22 HTTP/1.1||, 200", "GET a:22 HTTP/1.1|Upgrade: other||, 101"})
  void theyAreKeptHoweverLateTheCodecIsRemoved(String request, int status) {
    channel.pipeline().addFirst(new HttpServerCodec());
    channel.writeInbound(Wire.bytes(request + "GET /early HTTP/1.1||"));
    channel.writeOutbound(
        new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.valueOf(status)));
    channel.runPendingTasks();
    channel.writeInbound(Wire.bytes("late"));
    channel.pipeline().remove(HttpServerCodec.class);
    assertThat(seen).containsExactly("a:22", "GET /early HTTP/1.1\r\n\r\nlate");
  }

  private void halfClose() {
    channel.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
    channel.pipeline().fireUserEventTriggered(ChannelInputShutdownReadComplete.INSTANCE);
  }

  private void answer(int count) {
    for (int i = 0; i < count; i++) channel.writeOutbound(Wire.ok(Wire.bytes("")));
    channel.runPendingTasks();
  }

  @Test
  void theEndOfInputWaitsBehindThem() {
    channel.pipeline().addFirst(new HttpServerCodec());
    channel.writeInbound(Wire.bytes("CONNECT a:22 HTTP/1.1||GET /early HTTP/1.1||"));
    halfClose();
    channel.pipeline().remove(HttpServerCodec.class);

    assertThat(seen).containsExactly("a:22", "GET /early HTTP/1.1\r\n\r\n", "end", "ended");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 128})
  void theEndOfInputWaitsBehindAnUpgrade(int earlier) {
    channel.pipeline().addFirst(new HttpServerCodec());
    channel.writeInbound(
        Wire.bytes(
            "GET /a HTTP/1.1||".repeat(earlier)
                + "GET /up HTTP/1.1|Upgrade: h2c||GET /b HTTP/1.1||"));
    halfClose();
    answer(earlier);
    assertThat(seen).endsWith("/a", "/up");

    answer(1);
    assertThat(seen).endsWith("/a", "/up", "/b", "end", "ended");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void requestsGoOnInsideTls(boolean tlsFirst) {
    channel.pipeline().addFirst(new HttpServerCodec());
    channel.writeInbound(Wire.bytes("CONNECT a:443 HTTP/1.1||"));
    var startTls = new SslHandler(tls.engine(), true);
    if (tlsFirst) channel.pipeline().addFirst(startTls);
    channel.writeOutbound(new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.OK));
    if (!tlsFirst) channel.pipeline().addFirst(tls);
    channel.pipeline().firstContext().fireChannelRead(Wire.bytes("GET /inside HTTP/1.1||"));
    assertThat(seen).containsExactly("a:443", "/inside");
  }

  @Test
  void anUpgradeIsNotSeenBeforeEarlierRequestsAreAnswered() {
    channel.pipeline().addFirst(new HttpServerCodec());
    channel.writeInbound(Wire.bytes("GET /a HTTP/1.1||GET /up HTTP/1.1|Upgrade: other||"));
    assertThat(seen).containsExactly("/a");
    channel.writeOutbound(Wire.ok(Wire.bytes("")));
    channel.runPendingTasks();
    assertThat(seen).containsExactly("/a", "/up");
  }

  @ParameterizedTest
  @CsvSource({"CONNECT a:22 HTTP/1.1||, 403", "GET a:22 HTTP/1.1|Upgrade: h2c||, 200"})
  void requestsGoOnOnceTheChangeIsDeclined(String request, int status) {
    channel.pipeline().addFirst(new HttpServerCodec());
    channel.writeInbound(Wire.bytes(request + "GET /next HTTP/1.1||"));
    channel.writeOutbound(Wire.ok(Wire.bytes("")).setStatus(HttpResponseStatus.valueOf(status)));
    channel.runPendingTasks();
    assertThat(seen).containsExactly("a:22", "/next");
  }
}
