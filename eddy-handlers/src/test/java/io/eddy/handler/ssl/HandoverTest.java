package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.Pair.ALLOC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.ByteToMessageDecoder;
import io.eddy.handler.codec.LineBasedFrameDecoder;
import io.eddy.handler.codec.MessageToMessageDecoder;
import io.eddy.handler.codec.string.StringEncoder;
import io.eddy.handler.flow.FlowControlHandler;
import io.eddy.handler.ssl.internal.Records;
import io.eddy.internal.pipeline.Decrypts;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.TestStream;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The moments at which TLS joins a pipeline or leaves it. */
class HandoverTest {
  private static SslHandler client() throws SSLException {
    return Pki.client().build().newHandler(ALLOC, "localhost", 1);
  }

  private static ByteBuf text(String text) {
    return Unpooled.copiedBuffer(text, UTF_8);
  }

  /** Starts TLS at its first line, and notes every line. */
  private static EmbeddedChannel lineServer(ChannelHandler tls, List<String> lines) {
    return new EmbeddedChannel(
        new LineBasedFrameDecoder(100),
        Handlers.onRead((ctx, line) -> {
          lines.add(line.toString(UTF_8));
          line.release();
          if (lines.size() == 1 && tls != null) ctx.pipeline().addFirst(tls);
        }));
  }

  @ParameterizedTest
  @CsvSource({"true, false", "false, false", "true, true", "false, true"})
  void plainTextBehindTheStartTlsCommandIsRefused(boolean wholeLine, boolean sni) throws Exception {
    SslContext context = Pki.server("server").build();
    List<String> lines = new ArrayList<>();
    var events = new TlsRecorder();
    EmbeddedChannel server =
        lineServer(sni ? new SniHandler(_ -> context) : context.newHandler(ALLOC), lines);
    server.pipeline().addLast(events);
    server.writeInbound(text(wholeLine ? "STARTTLS\nRSET\n" : "STARTTLS\nRSET"));
    assertThat(lines).containsExactly("STARTTLS");
    assertThat(server.isOpen()).isFalse();
    assertThat(events.handshake.cause()).hasMessageContaining("before TLS had started");
    server.finishAndReleaseAll();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void decodedLinesAreRefusedWhereverTlsIsAdded(boolean behindTheDecoder) throws Exception {
    SslContext context = Pki.server("server").build();
    SslHandler tls = context.newHandler(ALLOC);
    List<Object> lines = new ArrayList<>();
    var decoder =
        new ByteToMessageDecoder() {
          @Override
          protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
            out.addAll(in.readCharSequence(in.readableBytes(), UTF_8).toString().lines().toList());
          }
        };
    var starter =
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext ctx, Object line) {
            lines.add(line);
            if (behindTheDecoder) ctx.pipeline().addBefore(ctx.name(), null, tls);
            else ctx.pipeline().addFirst(tls);
          }
        };
    // Neither an encoder in between nor another handshake may hide the early line.
    var server =
        new EmbeddedChannel(
            decoder, new StringEncoder(), starter, context.newHandler(ALLOC), new TlsRecorder());
    server.writeInbound(text("STARTTLS\nRSET\n"));
    assertThat(lines).containsExactly("STARTTLS");
    assertThat(tls.handshakeFuture().cause()).hasMessageContaining("before TLS had started");
    server.finishAndReleaseAll();
  }

  @Test
  void plainTextIsAlsoRefusedWhenTlsIsAddedLater() throws Exception {
    var events = new TlsRecorder();
    EmbeddedChannel server = lineServer(null, new ArrayList<>());
    server.pipeline().addLast(events);
    server.writeInbound(text("STARTTLS\nRSET"));
    server.pipeline().addFirst(Pki.server("server").build().newHandler(ALLOC));
    assertThat(server.isOpen()).isFalse();
    assertThat(events.handshake.cause()).hasMessageContaining("before TLS had started");
    server.finishAndReleaseAll();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDecoderThatHasJustLeftCannotHandPlainTextOn(boolean replaced) throws Exception {
    SslHandler tls = Pki.server("server").build().newHandler(ALLOC);
    var decoder = new LineBasedFrameDecoder(100);
    List<String> lines = new ArrayList<>();
    var server =
        new EmbeddedChannel(
            decoder,
            Handlers.onRead((ctx, line) -> {
              lines.add(line.toString(UTF_8));
              line.release();
              if (lines.size() > 1) return;
              if (replaced) ctx.pipeline().replace(decoder, null, new LineBasedFrameDecoder(100));
              else ctx.pipeline().remove(decoder);
              ctx.pipeline().addFirst(tls);
            }),
            new TlsRecorder());
    server.writeInbound(text("STARTTLS\nRSET\n"));

    assertThat(lines).containsExactly("STARTTLS");
    assertThat(tls.handshakeFuture().cause()).hasMessageContaining("before TLS had started");
    server.finishAndReleaseAll();
  }

  @Test
  void messagesThatWaitForAReadAreRefusedWhenTlsIsAddedLater() throws Exception {
    SslHandler tls = Pki.server("server").build().newHandler(ALLOC);
    List<String> lines = new ArrayList<>();
    EmbeddedChannel server = lineServer(null, lines);
    server.config().setAutoRead(false);
    server
        .pipeline()
        .addAfter(server.pipeline().names().getFirst(), null, new FlowControlHandler());
    server.pipeline().addLast(new TlsRecorder()).read();
    server.writeInbound(text("STARTTLS\nRSET\n"));
    server.pipeline().addFirst(tls).read();
    server.runPendingTasks();

    assertThat(lines).containsExactly("STARTTLS");
    assertThat(tls.handshakeFuture().cause()).hasMessageContaining("before TLS had started");
    server.finishAndReleaseAll();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEndOfTheCommandMayFollowItsHead(boolean paced) throws Exception {
    SslHandler tls = Pki.server("server").build().newHandler(ALLOC);
    var end = new Decrypts.Harmless() {};
    var server =
        new EmbeddedChannel(
            new MessageToMessageDecoder<String>() {
              @Override
              protected void decode(ChannelHandlerContext ctx, String head, List<Object> out) {
                out.addAll(List.of(head, end));
              }
            },
            new FlowControlHandler(),
            new SimpleChannelInboundHandler<String>() {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, String head) {
                ctx.pipeline().addFirst(tls);
              }
            });
    server.config().setAutoRead(!paced);
    server.writeInbound("CONNECT");
    server.read().read();
    server.runPendingTasks();

    assertThat(server.inboundMessages()).containsExactly(end);
    assertThat(tls.handshakeFuture().isDone()).isFalse();
    server.finishAndReleaseAll();
  }

  @Test
  void aDecoderGoesOnAfterASoundStartTls() throws Exception {
    List<String> lines = new ArrayList<>();
    EmbeddedChannel server = lineServer(Pki.server("server").build().newHandler(ALLOC), lines);
    server.writeInbound(text("STARTTLS\n"));
    var client = new EmbeddedChannel(client());
    client.writeAndFlush(text("ONE\nTWO\n"));
    for (int flight = 0; flight < 3; flight++) {
      server.writeInbound(Unpooled.wrappedBuffer(Pair.sentBy(client)));
      client.writeInbound(Unpooled.wrappedBuffer(Pair.sentBy(server)));
    }
    assertThat(lines).containsExactly("STARTTLS", "ONE", "TWO");
    client.finishAndReleaseAll();
    server.finishAndReleaseAll();
  }

  @Test
  void theFirstFlushEndsPlainTextEvenIfTheGoAheadWasWrittenEarlier() throws Exception {
    var server = new EmbeddedChannel(new TlsRecorder());
    server.write(text("220 go"));
    server.pipeline().addFirst(Pki.server("server").startTls(true).build().newHandler(ALLOC));
    server.flush();
    server.writeAndFlush(text("secret"));
    assertThat(Pair.sentBy(server)).asString(UTF_8).isEqualTo("220 go");
    server.finishAndReleaseAll();
  }

  @Test
  void aServersEngineCanBeSetUpUntilTheClientSpeaks() throws Exception {
    SslHandler server =
        Pki.server("server").trustManager(Pki.file("ca.crt")).build().newHandler(ALLOC);
    try (var pair = new Pair(client(), server)) {
      server.engine().setNeedClientAuth(true);
      assertThat(pair.exchange().atServer.handshake.cause()).isInstanceOf(SSLException.class);
    }
  }

  @Test
  void heldWritesAndTheirCloseReachAnSslHandlerAddedBehindTheSniHandler() throws Exception {
    SslContext server = Pki.server("server").build();
    var sni =
        new SniHandler(_ -> server) {
          @Override
          protected void replaceHandler(ChannelHandlerContext ctx, String name, SslContext found) {
            ctx.pipeline().addAfter(ctx.name(), null, found.newHandler(ALLOC)).remove(this);
          }
        };
    try (var pair = new Pair(client(), sni)) {
      pair.server.writeAndFlush(TestStream.buffer(0, 100));
      ChannelFuture close = pair.server.close();
      pair.exchange();
      assertThat(pair.atClient.failures).isEmpty();
      assertThat(pair.atClient.received()).isEqualTo(100);
      assertThat(close.isSuccess()).isTrue();
    }
  }

  @Test
  void writesAfterTheSniHandlerHasLeftDoNotOvertakeThoseThatItHeld() throws Exception {
    SslContext server = Pki.server("server").build();
    var sni =
        new SniHandler(_ -> server) {
          @Override
          protected void replaceHandler(ChannelHandlerContext ctx, String name, SslContext found)
              throws Exception {
            super.replaceHandler(ctx, name, found);
            ctx.channel().writeAndFlush(TestStream.buffer(100, 100));
          }
        };
    try (var pair = new Pair(client(), sni)) {
      pair.server.write(TestStream.buffer(0, 100));
      assertThat(pair.exchange().atClient.received()).isEqualTo(200);
    }
  }

  @Test
  void plainWritesAfterRemovalDoNotOvertakeEncryptedOnes() throws Exception {
    try (Pair pair = Pair.of(Pki.client(), Pki.server("server"))) {
      pair.server
          .pipeline()
          .addAfter(
              pair.server.pipeline().firstContext().name(),
              null,
              Handlers.onRead((ctx, data) -> {
                ctx.write(data);
                ctx.pipeline().remove(SslHandler.class);
                ctx.writeAndFlush(text("plain"));
              }));
      pair.client.writeAndFlush(TestStream.buffer(0, 10));
      pair.deliver(Pair.sentBy(pair.client), pair.server);
      byte[] wire = Pair.sentBy(pair.server);
      assertThat(wire[0]).isEqualTo((byte) Records.APPLICATION_DATA);
      assertThat(wire).asString(UTF_8).endsWith("plain");
    }
  }
}
