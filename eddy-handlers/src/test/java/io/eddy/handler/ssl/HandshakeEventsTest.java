package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.testkit.TestStream;
import io.eddy.util.ReferenceCountUtil;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a handshake tells the program, and in which order. */
class HandshakeEventsTest {
  private final List<Object> seen = new ArrayList<>();

  private static SslHandler client() throws SSLException {
    return Pki.client().build().newHandler(ALLOC, "localhost", 1);
  }

  private static ChannelHandler server(boolean sni) throws SSLException {
    SslContext context = Pki.server("server").build();
    return sni ? new SniHandler(_ -> context) : context.newHandler(ALLOC);
  }

  private ChannelHandler negotiator() {
    return new ApplicationProtocolNegotiationHandler("fallback") {
      @Override
      protected void configurePipeline(ChannelHandlerContext ctx, String protocol) {
        ctx.pipeline()
            .addAfter(
                ctx.name(),
                null,
                new SimpleChannelInboundHandler<String>() {
                  @Override
                  protected void channelRead0(ChannelHandlerContext ctx, String message) {
                    seen.add(message);
                  }
                });
      }

      @Override
      protected void handshakeFailure(ChannelHandlerContext ctx, Throwable cause) {
        seen.add(cause);
      }
    };
  }

  @Test
  void aHelloThatCannotBeSentFailsTheHandshakeAndTheWrites() throws Exception {
    var refusal = new IOException("refused");
    List<ChannelPromise> hellos = new ArrayList<>();
    SslHandler tls = client();
    var channel =
        new EmbeddedChannel(
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                ReferenceCountUtil.release(message);
                hellos.add(promise);
              }
            },
            tls);
    ChannelFuture write = channel.writeAndFlush(TestStream.buffer(0, 10));
    hellos.getFirst().setFailure(refusal);

    assertThat(tls.handshakeFuture().cause()).isInstanceOf(SSLException.class).hasCause(refusal);
    assertThat(write.cause()).isSameAs(tls.handshakeFuture().cause());
    assertThat(channel.isOpen()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEventComesBeforeAWaitingWriteFails(boolean sni) throws Exception {
    var events = new TlsRecorder();
    var channel = new EmbeddedChannel(server(sni), events);
    channel.writeAndFlush(TestStream.buffer(0, 10)).addListener(_ -> seen.add(events.handshake));
    channel.writeInbound(Unpooled.copiedBuffer("plain text", UTF_8));

    assertThat(seen).singleElement().isInstanceOf(SslHandshakeCompletionEvent.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEarlyMessageWaitsForTheNegotiatedHandlers(boolean sni) throws Exception {
    try (var pair = new Pair(client(), server(sni))) {
      pair.server
          .pipeline()
          .addAfter(pair.server.pipeline().names().getFirst(), null, negotiator());
      pair.server.writeInbound("proxy header");
      pair.exchange();

      assertThat(seen).containsExactly("proxy header");
    }
  }

  @Test
  void anEarlyMessageIsPassedOnIfTheChannelClosesFirst() throws Exception {
    var channel = new EmbeddedChannel(server(false), negotiator());
    assertThat(channel.writeInbound("proxy header")).isFalse();
    channel.close();

    assertThat(channel.inboundMessages()).containsExactly("proxy header");
    assertThat(seen).singleElement().isInstanceOf(ClosedChannelException.class);
  }

  @Test
  void aNegotiatorThatMissedTheHandshakeHoldsNothing() throws Exception {
    try (Pair pair = Pair.of(Pki.client(), Pki.server("server"))) {
      pair.server
          .pipeline()
          .addAfter(pair.server.pipeline().names().getFirst(), null, negotiator());
      pair.client.writeAndFlush(TestStream.buffer(0, 10));

      assertThat(pair.exchange().atServer.received()).isEqualTo(10);
    }
  }

  @Test
  void aNegotiatorHearsOfATimeout() throws Exception {
    var channel = new EmbeddedChannel(server(false), negotiator());
    channel.advanceTimeBy(11, SECONDS);
    channel.runPendingTasks();

    assertThat(seen).singleElement().isInstanceOf(SslHandshakeTimeoutException.class);
  }

  @Test
  void everySuiteThatNettyOffersIsOffered() throws Exception {
    assertThat(Pki.client().build().cipherSuites())
        .contains(
            "TLS_AES_128_GCM_SHA256",
            "TLS_AES_256_GCM_SHA384",
            "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
            "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
            "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA",
            "TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA");
  }
}
