package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.ApplicationProtocolConfig.SelectorFailureBehavior.FATAL_ALERT;
import static io.eddy.handler.ssl.ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE;
import static io.eddy.handler.ssl.Pair.ALLOC;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.DecoderException;
import io.eddy.handler.ssl.internal.Records;
import io.eddy.handler.ssl.util.InsecureTrustManagerFactory;
import io.eddy.testkit.Logs;
import io.eddy.testkit.TestStream;
import io.eddy.util.DomainWildcardMappingBuilder;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SslHandlerTest {
  private static Pair connected() throws SSLException {
    return Pair.of(Pki.client(), Pki.server("server"));
  }

  private static Pair unstarted() throws SSLException {
    return new Pair(
        Pki.client().build().newHandler(ALLOC, "localhost", 1),
        Pki.server("server").build().newHandler(ALLOC));
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void aConversationSurvivesEverySplitPoint(String protocol) throws Exception {
    SslContext client = Pki.client().protocols(protocol).build();
    SslContext server = Pki.server("server").build();
    // Reads of one byte split the handshake everywhere; the others move the cuts within records.
    for (int step : new int[] {1, 2, 3, 4, 5, 6, 7, 100, 1000}) {
      var sni = new SniHandler(_ -> server);
      try (var pair = new Pair(client.newHandler(ALLOC, "localhost", step), sni)) {
        pair.step = step;
        pair.client.writeAndFlush(TestStream.buffer(0, 17_000));
        pair.server.writeAndFlush(TestStream.buffer(0, 300));
        pair.exchange();
        for (int cut = 1; step == 1 && cut < 90; cut++) {
          pair.step = cut;
          pair.server.writeAndFlush(TestStream.buffer(pair.atClient.received(), 50));
          pair.exchange();
        }
        pair.client.close();
        pair.exchange();
        assertThat(pair.atServer.received()).isEqualTo(17_000);
        assertThat(pair.atClient.received()).isEqualTo(step == 1 ? 300 + 89 * 50 : 300);
        assertThat(pair.atServer.close).isSameAs(SslCloseCompletionEvent.SUCCESS);
        assertThat(pair.server.isOpen()).isFalse();
        assertThat(pair.atServer.failures).isEmpty();
      }
    }
  }

  @Test
  void smallWritesOfOneFlushShareARecord() throws Exception {
    try (Pair pair = connected()) {
      List<ChannelFuture> writes = new ArrayList<>();
      for (int i = 0; i < 100; i++) writes.add(pair.client.write(TestStream.buffer(10L * i, 10)));
      writes.add(pair.client.writeAndFlush(Unpooled.EMPTY_BUFFER));
      byte[] wire = Pair.sentBy(pair.client);
      assertThat(Records.lengthAt(Unpooled.wrappedBuffer(wire), 0)).isEqualTo(wire.length);
      pair.deliver(wire, pair.server);
      assertThat(pair.atServer.received()).isEqualTo(1000);
      assertThat(writes).allMatch(ChannelFuture::isSuccess);
    }
  }

  @Test
  void closeDuringTheHandshakeSendsUnflushedWritesFirst() throws Exception {
    try (Pair pair = unstarted()) {
      ChannelFuture write = pair.client.write(TestStream.buffer(0, 50_000));
      ChannelFuture close = pair.client.close();
      assertThat(pair.client.write(TestStream.buffer(0, 1)).cause())
          .isInstanceOf(ClosedChannelException.class);
      pair.exchange();
      assertThat(List.of(write, close)).allMatch(ChannelFuture::isSuccess);
      assertThat(pair.atServer.received()).isEqualTo(50_000);
      assertThat(pair.atServer.close.isSuccess()).isTrue();
    }
  }

  @Test
  void closeGivesUpOnASilentPeer() throws Exception {
    try (Pair pair = unstarted()) {
      for (EmbeddedChannel channel :
          List.of(pair.client, new EmbeddedChannel(new SniHandler(_ -> null)))) {
        ChannelFuture write = channel.write(TestStream.buffer(0, 10));
        ChannelFuture close = channel.close();
        assertThat(close.isDone()).isFalse();
        for (int i = 0; i < 2; i++) {
          channel.advanceTimeBy(4, SECONDS);
          channel.runPendingTasks();
        }
        assertThat(close.isSuccess()).isTrue();
        assertThat(write.cause()).hasMessageContaining("handshake did not finish");
      }
    }
  }

  @Test
  void theHandshakeTimesOut() throws Exception {
    try (var pair =
        new Pair(
            Pki.client().build().newHandler(ALLOC, "localhost", 1), new SniHandler(_ -> null))) {
      for (EmbeddedChannel channel : List.of(pair.client, pair.server)) {
        ChannelFuture write = channel.writeAndFlush(TestStream.buffer(0, 10));
        channel.advanceTimeBy(10, SECONDS);
        channel.runPendingTasks();
        assertThat(write.cause()).isInstanceOf(SslHandshakeTimeoutException.class);
        assertThat(channel.isOpen()).isFalse();
      }
      assertThat(pair.atClient.handshake.cause()).hasMessageContaining("10000 ms");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "expired, ca.crt, certificate has expired",
    "expired, expired.crt, certificate has expired",
    "other, ca.crt, does not match the host name localhost",
    "server, other.crt, not signed by a trusted authority"
  })
  void aBadCertificateIsRefusedWithItsReason(String name, String trusted, String reason)
      throws Exception {
    try (var _ = new Logs();
        Pair pair = Pair.of(Pki.client().trustManager(Pki.file(trusted)), Pki.server(name))) {
      assertThat(pair.atClient.handshake.cause())
          .isInstanceOf(SSLHandshakeException.class)
          .hasMessageContaining(reason);
      assertThat(pair.atClient.failures).singleElement().isInstanceOf(DecoderException.class);
      assertThat(pair.atServer.handshake.cause()).hasMessageContaining("alert");
      assertThat(pair.client.isOpen() || pair.server.isOpen()).isFalse();
    }
  }

  @Test
  void aClientWithNoHostAndNoAddressFailsClearly() throws Exception {
    try (var pair =
        new Pair(
            Pki.client().build().newHandler(ALLOC),
            Pki.server("server").build().newHandler(ALLOC))) {
      assertThat(pair.exchange().atClient.handshake.cause()).hasMessageContaining("no host name");
    }
  }

  @Test
  void checksCanBeTurnedOffOnPurpose() throws Exception {
    for (SslContextBuilder client :
        List.of(
            Pki.client().endpointIdentificationAlgorithm(null),
            Pki.client().trustManager(InsecureTrustManagerFactory.INSTANCE))) {
      try (Pair pair = Pair.of(client, Pki.server("other"))) {
        assertThat(pair.atClient.handshake.cause()).isNull();
      }
    }
  }

  @Test
  void plainTextIsRefusedAtItsFirstByte() throws Exception {
    SslContext server = Pki.server("server").build();
    for (ChannelHandler tls : List.of(server.newHandler(ALLOC), new SniHandler(_ -> server))) {
      var events = new TlsRecorder();
      var channel = new EmbeddedChannel(tls, events);
      channel.writeInbound(ALLOC.buffer().writeByte('G'));
      assertThat(events.handshake.cause())
          .isInstanceOf(NotSslRecordException.class)
          .hasMessageContaining("plain text");
      assertThat(channel.isOpen()).isFalse();
      channel.finishAndReleaseAll();
    }
  }

  @Test
  void aDamagedRecordClosesTheChannelAndFailsHeldWrites() throws Exception {
    try (Pair pair = connected()) {
      ChannelFuture held = pair.server.write(TestStream.buffer(0, 10));
      pair.client.writeAndFlush(TestStream.buffer(0, 100));
      byte[] wire = Pair.sentBy(pair.client);
      wire[50] ^= 1;
      pair.deliver(wire, pair.server);
      assertThat(pair.atServer.received()).isZero();
      assertThat(held.cause()).isInstanceOf(SSLException.class);
      assertThat(pair.exchange().atClient.close.cause()).hasMessageContaining("bad_record_mac");
    }
  }

  @Test
  void mutualTlsNeedsATrustedClient() throws Exception {
    var server =
        Pki.server("server").trustManager(Pki.file("ca.crt")).clientAuth(ClientAuth.REQUIRE);
    try (Pair known =
            Pair.of(Pki.client().keyManager(Pki.file("rsa.crt"), Pki.file("rsa.key")), server);
        Pair unknown = Pair.of(Pki.client(), server);
        Pair optional = Pair.of(Pki.client(), server.clientAuth(ClientAuth.OPTIONAL))) {
      SSLSession session = known.server.pipeline().get(SslHandler.class).engine().getSession();
      assertThat(session.getPeerPrincipal().getName()).isEqualTo("CN=rsa");
      assertThat(unknown.atServer.handshake.cause()).isInstanceOf(SSLHandshakeException.class);
      assertThat(optional.atServer.handshake.cause()).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource({"http/1.1 h2, h2", "other, fallback"})
  void alpnTakesTheServersFavourite(String offered, String expected) throws Exception {
    var client = Pki.client().applicationProtocolConfig(Pki.alpn(NO_ADVERTISE, offered.split(" ")));
    var server =
        Pki.server("server").applicationProtocolConfig(Pki.alpn(NO_ADVERTISE, "h2", "http/1.1"));
    List<String> chosen = new ArrayList<>();
    try (var pair =
        new Pair(
            client.build().newHandler(ALLOC, "localhost", 1), server.build().newHandler(ALLOC))) {
      for (EmbeddedChannel channel : List.of(pair.client, pair.server)) {
        channel
            .pipeline()
            .addBefore(
                channel.pipeline().lastContext().name(),
                null,
                new ApplicationProtocolNegotiationHandler("fallback") {
                  @Override
                  protected void configurePipeline(ChannelHandlerContext ctx, String protocol) {
                    chosen.add(protocol);
                  }
                });
      }
      pair.exchange();
      assertThat(chosen).containsExactly(expected, expected);
    }
  }

  @Test
  void alpnCanInsistOnACommonProtocol() throws Exception {
    try (Pair pair =
        Pair.of(
            Pki.client().applicationProtocolConfig(Pki.alpn(NO_ADVERTISE, "other")),
            Pki.server("server").applicationProtocolConfig(Pki.alpn(FATAL_ALERT, "h2")))) {
      assertThat(pair.atClient.handshake.cause()).hasMessageContaining("no_application_protocol");
    }
  }

  @Test
  void startTlsSendsItsGoAheadInPlainAndCanBeUndone() throws Exception {
    SslHandler client = Pki.client().build().newHandler(ALLOC, "localhost", 1);
    SslHandler server = Pki.server("server").startTls(true).build().newHandler(ALLOC);
    try (var pair = new Pair(client, server)) {
      pair.server.writeAndFlush(Unpooled.copiedBuffer("220 go", UTF_8));
      pair.server.writeAndFlush(TestStream.buffer(0, 10));
      assertThat(Pair.sentBy(pair.server)).asString(UTF_8).isEqualTo("220 go");
      assertThat(pair.exchange().atClient.received()).isEqualTo(10);

      client.closeOutbound();
      server.closeOutbound();
      assertThat(pair.client.write(TestStream.buffer(0, 1)).cause())
          .isInstanceOf(SslClosedEngineException.class);
      pair.exchange().client.pipeline().remove(client);
      pair.server.pipeline().remove(server);
      pair.server.writeAndFlush(TestStream.buffer(10, 10));
      assertThat(pair.exchange().atClient.received()).isEqualTo(20);
    }
  }

  @Test
  void serversRefuseRenegotiationButFollowKeyUpdates() throws Exception {
    for (String protocol : List.of("TLSv1.2", "TLSv1.3")) {
      try (Pair pair = Pair.of(Pki.client().protocols(protocol), Pki.server("server"))) {
        pair.client.pipeline().get(SslHandler.class).engine().beginHandshake();
        pair.client.writeAndFlush(TestStream.buffer(0, 10));
        pair.exchange();
        if (protocol.equals("TLSv1.3")) assertThat(pair.atServer.received()).isEqualTo(10);
        else assertThat(pair.atServer.close.cause()).hasMessageContaining("renegotiate");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"orders, orders", "db-1, db-1", "my_db,", "127.0.0.1,", "::1,", "12,"})
  void aNameWithoutADotIsSentAndAnAddressIsNot(String host, String sent) throws Exception {
    SslContext server = Pki.server("server").build();
    SslContext client = Pki.client().endpointIdentificationAlgorithm(null).build();
    try (var pair = new Pair(client.newHandler(ALLOC, host, 1), new SniHandler(_ -> server))) {
      assertThat(pair.exchange().atServer.sni.hostname()).isEqualTo(sent);
    }
  }

  @Test
  void sniFindsTheNameInAHelloOfManyRecords() throws Exception {
    SslContext other = Pki.server("other").build();
    var contexts =
        new DomainWildcardMappingBuilder<>(Pki.server("server").build())
            .add("*.Example.com", other)
            .build();
    assertThat(contexts.map("a.b.example.com")).isNotSameAs(other).isSameAs(contexts.map(null));
    try (var pair =
        new Pair(
            Pki.client().build().newHandler(ALLOC, "A.example.com", 1), new SniHandler(contexts))) {
      byte[] hello = Pair.sentBy(pair.client);
      for (int i = Records.HEADER; i < hello.length; i += 7) {
        int length = Math.min(7, hello.length - i);
        pair.server.writeInbound(
            ALLOC.buffer().writeBytes(hello, 0, 3).writeShort(length).writeBytes(hello, i, length));
      }
      assertThat(pair.exchange().atServer.sni.hostname()).isEqualTo("a.example.com");
      assertThat(pair.atClient.handshake.cause()).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a.example.com, No SslContext was found for a.example.com",
    "../../etc/pwd, is not a host name"
  })
  void sniRefusesNamesThatItCannotServe(String name, String reason) throws Exception {
    try (var pair =
        new Pair(
            Pki.client().build().newHandler(ALLOC, "a.example.com", 1),
            new SniHandler(_ -> null))) {
      String hello = new String(Pair.sentBy(pair.client), ISO_8859_1);
      pair.deliver(hello.replace("a.example.com", name).getBytes(ISO_8859_1), pair.server);
      assertThat(pair.atServer.sni.cause()).hasMessageContaining(reason);
      assertThat(pair.server.isOpen()).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void whatAHandshakeStepThrowsFailsTheHandshakeAtOnce(boolean error, boolean delegated)
      throws Exception {
    SslContext context = Pki.server("server").build();
    SslHandler server =
        delegated ? context.newHandler(ALLOC, Runnable::run) : context.newHandler(ALLOC);
    server
        .engine()
        .setHandshakeApplicationProtocolSelector((_, _) -> {
          if (error) throw new AssertionError("no choice");
          throw new IllegalStateException("no choice");
        });
    var client = Pki.client().applicationProtocolConfig(Pki.alpn(NO_ADVERTISE, "h2"));
    try (var pair = new Pair(client.build().newHandler(ALLOC, "localhost", 1), server)) {
      pair.exchange();
      assertThat(server.handshakeFuture().cause()).hasStackTraceContaining("no choice");
      assertThat(pair.server.isOpen()).isFalse();
    }
  }

  @Test
  void aCloseThatWaitsForTheHandshakeCannotBeCancelled() throws Exception {
    try (Pair pair = unstarted()) {
      pair.client.write(TestStream.buffer(0, 10));
      assertThat(pair.client.close().cancel(false)).isFalse();
      assertThat(pair.exchange().client.isOpen()).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEngineOfOnesOwnChecksTheNameOnlyIfItIsSetUpTo(boolean checks) throws Exception {
    SSLEngine engine = Pki.jdk(Pki.client()).createSSLEngine("localhost", 1);
    engine.setUseClientMode(true);
    SSLParameters parameters = engine.getSSLParameters();
    if (checks) parameters.setEndpointIdentificationAlgorithm("HTTPS");
    engine.setSSLParameters(parameters);
    try (var pair =
        new Pair(new SslHandler(engine), Pki.server("other").build().newHandler(ALLOC))) {
      Throwable failure = pair.exchange().atClient.handshake.cause();
      if (checks) assertThat(failure).hasMessageContaining("does not match the host name");
      else assertThat(failure).isNull();
    }
  }
}
