package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.timeout.ReadTimeoutHandler;
import io.eddy.testkit.Await;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import java.io.IOException;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server stops reading while its responses lag behind. */
class ReadPauseTest extends OnEveryDriver {
  private final AtomicInteger reads = new AtomicInteger();
  private final AtomicInteger requests = new AtomicInteger();

  private Net.Wire serve(Consumer<ChannelHandlerContext> onRequest) throws IOException {
    return net.wire(
        net.group(builder -> builder.writeBudget(32 * MB)),
        channel ->
            channel
                .pipeline()
                .addLast(
                    new ChannelInboundHandlerAdapter() {
                      @Override
                      public void channelRead(ChannelHandlerContext ctx, Object message) {
                        reads.incrementAndGet();
                        ctx.fireChannelRead(message);
                      }
                    },
                    new HttpServerCodec(),
                    new SimpleChannelInboundHandler<HttpObject>() {
                      @Override
                      protected void channelRead0(ChannelHandlerContext ctx, HttpObject message) {
                        if (!(message instanceof LastHttpContent)) return;
                        requests.incrementAndGet();
                        onRequest.accept(ctx);
                      }
                    }));
  }

  private static void ask(Net.Wire wire, int count) throws IOException {
    wire.peer()
        .socket
        .getOutputStream()
        .write("GET / HTTP/1.1\r\n\r\n".repeat(count).getBytes(ISO_8859_1));
  }

  private static void answer(Channel channel, int count) {
    for (int i = 0; i < count; i++) channel.writeAndFlush(Wire.ok(Wire.bytes("")));
  }

  private void awaitExactly(Net.Wire wire, int count) {
    net.until(count + " requests have come", () -> requests.get() >= count);
    Net.turns(wire.channel().eventLoop());
    assertThat(requests).hasValue(count);
  }

  @Test
  void thePauseIsApartFromAutoRead() throws Exception {
    Net.Wire wire = serve(_ -> {});
    Channel channel = wire.channel();
    ask(wire, 150);
    awaitExactly(wire, 128);
    int before = reads.get();
    ask(wire, 1);
    channel.read();
    Net.turns(channel.eventLoop());
    assertThat(reads).hasValue(before);

    channel.config().setAutoRead(false);
    answer(channel, 128);
    awaitExactly(wire, 150);
    assertThat(channel.config().isAutoRead()).isFalse();
    channel.read();
    awaitExactly(wire, 151);
  }

  @Test
  void underTheBudgetAClientMayPipelineEverythingBeforeItReads() throws Exception {
    byte[] body = new byte[MB];
    Net.Wire wire = serve(ctx -> ctx.writeAndFlush(Wire.ok(Unpooled.copiedBuffer(body))));
    ask(wire, 20);
    awaitExactly(wire, 20);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void unfinishedHeadsAndBodiesCountAgainstTheBudget(boolean inBody) throws Exception {
    var evicted = new AtomicInteger();
    SocketAddress server =
        net.serve(
            net.group(builder -> builder.writeBudget(MB)),
            channel -> {
              channel.closeFuture().addListener(_ -> evicted.incrementAndGet());
              channel.pipeline().addLast(new HttpServerCodec(), new HttpObjectAggregator(MB));
            });
    String start = "POST / HTTP/1.1\r\n" + (inBody ? "Content-Length: 99999\r\n\r\n" : "a: ");
    for (int i = 0; i < 60; i++)
      net.dial(server).socket.getOutputStream().write((start + "v".repeat(60_000)).getBytes(UTF_8));
    net.until("most are evicted", () -> evicted.get() > 40);
    Await.until("it is logged", () -> logs.has("was evicted"));
  }

  @Test
  void underPressureRequestsWaitBehindLargeResponses() throws Exception {
    byte[] body = new byte[4 * MB];
    Net.Wire wire = serve(ctx -> ctx.writeAndFlush(Wire.ok(Unpooled.copiedBuffer(body))));
    ask(wire, 20);
    net.until("three quarters are queued", () -> requests.get() >= 6);
    Net.turns(wire.channel().eventLoop());
    assertThat(requests).hasValueLessThan(9);
    String head = "HTTP/1.1 200 OK\r\ncontent-length: " + body.length + "\r\n\r\n";
    wire.peer().socket.getInputStream().skipNBytes(20L * (head.length() + body.length));
    ask(wire, 1);
    awaitExactly(wire, 21);
    wire.peer().socket.getInputStream().skipNBytes(head.length() + body.length);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void requestsThatAreNeverAnsweredDoNotKeepAConnectionForGood(boolean peerLeaves)
      throws Exception {
    Net.Wire wire = serve(_ -> {});
    ask(wire, 150);
    awaitExactly(wire, 128);
    if (peerLeaves) wire.peer().close();
    else wire.channel().pipeline().addFirst(new ReadTimeoutHandler(Duration.ofMillis(50)));
    net.until("it closes", () -> !wire.channel().isOpen());
  }

  @Test
  void aGatheredBodyTakesNoMoreRoomThanItDeclared() {
    var channel = new EmbeddedChannel(new HttpServerCodec(), new HttpObjectAggregator(8 * MB));
    int length = 65 * 64 * KB;
    channel.writeInbound(
        Unpooled.copiedBuffer("POST / HTTP/1.1\r\nContent-Length: " + length + "\r\n\r\n", UTF_8));
    for (int i = 0; i < 65; i++) channel.writeInbound(Unpooled.wrappedBuffer(new byte[64 * KB]));
    FullHttpRequest whole = channel.readInbound();
    assertThat(whole.content().capacity()).isEqualTo(length);
    whole.release();
  }
}
