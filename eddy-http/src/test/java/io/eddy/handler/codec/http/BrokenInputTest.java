package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.Transport;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.DecoderResult;
import io.eddy.handler.codec.PrematureChannelClosureException;
import io.eddy.testkit.Net;
import io.eddy.util.concurrent.DefaultEventExecutorGroup;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What handlers and peers see of a message that is malformed or cut short. */
class BrokenInputTest {
  private static final String UPLOAD = "PUT / HTTP/1.1|Transfer-Encoding: chunked||1|a|";
  private static final String DOWNLOAD = "HTTP/1.1 200 OK|transfer-encoding: chunked||1|a|";

  private static ChannelHandler on(BiConsumer<ChannelHandlerContext, HttpObject> action) {
    return new SimpleChannelInboundHandler<HttpObject>() {
      @Override
      protected void channelRead0(ChannelHandlerContext ctx, HttpObject part) {
        action.accept(ctx, part);
      }
    };
  }

  private static FullHttpResponse page(int status) {
    return Wire.ok(Wire.bytes("own")).setStatus(HttpResponseStatus.valueOf(status));
  }

  private static HttpResponse chunkedHead() {
    var head = new DefaultHttpResponse(HTTP_1_1, HttpResponseStatus.OK);
    HttpUtil.setTransferEncodingChunked(head, true);
    return head;
  }

  private static LastHttpContent badEnd(String rest) {
    var upstream = new EmbeddedChannel(new HttpResponseDecoder());
    upstream.writeInbound(Wire.bytes(DOWNLOAD + rest));
    upstream.readInbound();
    upstream.<HttpContent>readInbound().release();
    LastHttpContent last = upstream.readInbound();
    assertThat(upstream.finish()).isFalse();
    return last;
  }

  private static String ask(SocketAddress server, String request, boolean halfClose)
      throws Exception {
    try (var socket = new Socket()) {
      socket.connect((InetSocketAddress) server);
      socket.setSoTimeout(20_000);
      socket.getOutputStream().write(request.replace("|", "\r\n").getBytes(StandardCharsets.UTF_8));
      if (halfClose) socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"zz|", "0|no colon||"})
  void aBadChunkEndsInAFailedLastContent(String rest) {
    assertThat(badEnd(rest).decoderResult().isFailure()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"identity, false", "identity, true", "gzip, false"})
  void aProxyThatForwardsItSendsNoLastChunk(String coding, boolean copies) {
    var proxy = new EmbeddedChannel(new HttpServerCodec(), new HttpContentCompressor());
    proxy.writeInbound(Wire.bytes("GET / HTTP/1.1|Accept-Encoding: " + coding + "||"));
    proxy.writeOutbound(chunkedHead(), new DefaultHttpContent(Wire.bytes("a")));
    assertThat(Wire.sent(proxy)).startsWith("HTTP/1.1 200");
    LastHttpContent end = badEnd("zz|");
    assertThat(proxy.writeAndFlush(copies ? end.copy() : end).cause())
        .hasRootCauseMessage("A chunk-size line is malformed");
    assertThat(Wire.sent(proxy)).isEmpty();
    assertThat(proxy.isOpen()).isFalse();
    proxy.finishAndReleaseAll();
  }

  @Test
  void aBrokenBodyThatHasNoLengthEndsInAReset() throws Exception {
    try (var net = new Net(Transport.best())) {
      ChannelHandler proxy =
          on((ctx, part) -> {
            if (part instanceof HttpRequest) ctx.writeAndFlush(chunkedHead());
            else ctx.writeAndFlush(badEnd("zz|")).addListener(_ -> {});
          });
      var server = net.serve(net.loop(), ch -> ch.pipeline().addLast(new HttpServerCodec(), proxy));
      assertThatThrownBy(() -> ask(server, "GET / HTTP/1.0||", false))
          .isInstanceOf(SocketException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({"zz|, ''", "0||, 0||"})
  void anEchoIsFinishedOnlyIfItsRequestWas(String rest, String end) {
    var server =
        new EmbeddedChannel(
            new HttpServerCodec(),
            on((ctx, part) ->
                ctx.writeAndFlush(
                        switch (part) {
                          case LastHttpContent _ -> LastHttpContent.EMPTY_LAST_CONTENT;
                          case HttpContent piece -> piece.retain();
                          default -> chunkedHead();
                        })
                    .addListener(_ -> {})));
    server.writeInbound(Wire.bytes(UPLOAD + rest));
    assertThat(Wire.sent(server)).isEqualTo(DOWNLOAD + end);
    assertThat(server.isOpen()).isEqualTo(!end.isEmpty());
    server.finishAndReleaseAll();
  }

  @Test
  void theAggregatorFailsAMessageWithABadChunk() {
    var client = new EmbeddedChannel(new HttpResponseDecoder(), new HttpObjectAggregator(9));
    client.writeInbound(Wire.bytes(DOWNLOAD + "zz|"));
    FullHttpResponse response = client.readInbound();
    assertThat(response.decoderResult().isFailure()).isTrue();
    assertThat(response.content().isReadable()).isFalse();
    assertThat(client.finish()).isFalse();
  }

  @Test
  void theAggregatorPassesAFailedHeadOnAtOnce() {
    var channel = new EmbeddedChannel(new HttpObjectAggregator(9));
    var head = new DefaultHttpRequest(HTTP_1_1, HttpMethod.POST, "/x");
    head.setDecoderResult(DecoderResult.failure(new IllegalStateException()));
    channel.writeInbound(head);
    FullHttpRequest request = channel.readInbound();
    assertThat(request.uri()).isEqualTo("/x");
    assertThat(request.decoderResult()).isSameAs(head.decoderResult());
    assertThat(channel.finish()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "'', true",
    DOWNLOAD + ", true",
    DOWNLOAD + "0|, true",
    "HTTP/1.1 200 OK|content-length: 2||a, true",
    "HTTP/1.1 100 Continue||, true",
    DOWNLOAD + "0||, false",
    "HTTP/1.1 200 OK||until the end, false"
  })
  void anUnfinishedResponseCountsAsMissing(String response, boolean missing) {
    var client = new EmbeddedChannel(new HttpClientCodec(4096, 8192, 8192, true));
    client.writeOutbound(new DefaultFullHttpRequest(HTTP_1_1, HttpMethod.GET, "/"));
    client.writeInbound(Wire.bytes(response));
    if (missing)
      assertThatThrownBy(client::finishAndReleaseAll)
          .isExactlyInstanceOf(PrematureChannelClosureException.class);
    else assertThat(client.finishAndReleaseAll()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"bad||, 404", "bad||, 500", UPLOAD + "zz|, 422"})
  void aHandlersOwnErrorReachesThePeer(String request, int status) {
    var server =
        new EmbeddedChannel(
            new HttpServerCodec(),
            on((ctx, part) -> {
              if (part instanceof LastHttpContent) ctx.writeAndFlush(page(status));
            }));
    server.writeInbound(Wire.bytes(request));
    assertThat(Wire.sent(server)).startsWith("HTTP/1.1 " + status).endsWith("close||own");
    assertThat(server.isOpen()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "bad||, true, false",
    UPLOAD + "zz|, true, false",
    "bad||, true, true",
    "bad||, false, false",
    "bad||, false, true"
  })
  void aHandlerOnAnotherThreadMayAnswerOrNot(String request, boolean answers, boolean halfClose)
      throws Exception {
    var workers = new DefaultEventExecutorGroup(1);
    try (var net = new Net(Transport.best())) {
      var loop = net.loop();
      ChannelHandler slow =
          on((ctx, _) -> {
            Net.turns(loop);
            if (answers) ctx.writeAndFlush(page(422));
          });
      var server =
          net.serve(
              loop,
              ch ->
                  ch.pipeline()
                      .addLast(new HttpServerCodec(), new HttpObjectAggregator(9))
                      .addLast(workers, slow));
      assertThat(ask(server, request, halfClose))
          .startsWith(answers ? "HTTP/1.1 422" : "HTTP/1.1 400")
          .containsOnlyOnce("HTTP/1.1");
    } finally {
      workers.shutdownGracefully().sync();
    }
  }

  @ParameterizedTest
  @CsvSource({"bad||, false", "bad||, true", UPLOAD + "zz|, false"})
  void aHandlerMayReleaseTheRequestAndAnswerLater(String request, boolean halfClose)
      throws Exception {
    try (var net = new Net(Transport.best());
        var workers = new DefaultEventExecutorGroup(1)) {
      var loop = net.loop();
      ChannelHandler handsOver =
          on((ctx, _) ->
              workers.execute(() -> {
                Net.turns(loop);
                ctx.writeAndFlush(page(422));
              }));
      var server =
          net.serve(
              loop,
              ch ->
                  ch.pipeline()
                      .addLast(new HttpServerCodec(), new HttpObjectAggregator(9), handsOver));
      assertThat(ask(server, request, halfClose))
          .startsWith("HTTP/1.1 422")
          .containsOnlyOnce("HTTP/1.1");
    }
  }

  /** As when another thread has written and let go before the loop's read is complete. */
  @Test
  void anAnswerThatIsAlreadyOnItsWayToTheLoopIsSent() {
    var server =
        new EmbeddedChannel(
            new HttpServerCodec(),
            on((ctx, _) -> ctx.executor().execute(() -> ctx.writeAndFlush(page(422)))));
    server.writeInbound(Wire.bytes("bad||"));
    assertThat(Wire.sent(server)).startsWith("HTTP/1.1 422").containsOnlyOnce("HTTP/1.1");
    assertThat(server.isOpen()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bad||", UPLOAD + "zz|"})
  void aCloseSendsTheRefusalAtOnce(String request) {
    var server =
        new EmbeddedChannel(
            new HttpServerCodec(), new HttpObjectAggregator(9), on((ctx, _) -> ctx.close()));
    server.writeInbound(Wire.bytes(request));
    assertThat(Wire.sent(server)).startsWith("HTTP/1.1 400").containsOnlyOnce("HTTP/1.1");
    assertThat(server.isOpen()).isFalse();
  }

  @Test
  void aSilentHandlerDelaysTheRefusalByTwoSeconds() {
    var server = new EmbeddedChannel(new HttpServerCodec());
    server.freezeTime();
    server.writeInbound(Wire.bytes("bad||"));
    for (int millis = 0; millis < 2000; millis += 10) {
      assertThat(Wire.sent(server)).isEmpty();
      server.advanceTimeBy(10, MILLISECONDS);
      server.runPendingTasks();
    }
    server.runPendingTasks();
    assertThat(Wire.sent(server)).startsWith("HTTP/1.1 400");
    assertThat(server.isOpen()).isFalse();
    server.finishAndReleaseAll();
  }
}
