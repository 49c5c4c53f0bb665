package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.GET;
import static io.eddy.handler.codec.http2.RawPeer.POST;
import static io.eddy.handler.codec.http2.RawPeer.WINDOW;
import static io.eddy.handler.codec.http2.RawPeer.body;
import static io.eddy.handler.codec.http2.RawPeer.head;
import static io.eddy.handler.codec.http2.RawPeer.parse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.handler.stream.ChunkedStream;
import io.eddy.handler.stream.ChunkedWriteHandler;
import io.eddy.testkit.TestStream;
import io.eddy.util.ReferenceCountUtil;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamChannelTest extends OnEmbeddedChannel {
  private static final String OK = ":status=200";

  private ChannelFuture answer(Channel stream, int length, boolean isLast) {
    stream.write(head(OK, false));
    return stream.writeAndFlush(body(0, length, isLast));
  }

  // What a handler gets

  @Test
  void aStreamClosesOnceBothSidesHaveEnded() {
    serve();
    Channel stream = request(1, POST, false);
    answer(stream, 5, true);
    assertThat(stream.isActive()).isTrue();
    peer.data(1, 0, 7, false).headers(1, "a=b", true);
    assertThat(streams.getFirst().events).containsExactly(POST, "a=b end", "closed");
    assertThat(peer.drain()).containsExactly("HEADERS 1 " + OK, "DATA 1 5 end");
  }

  @ParameterizedTest
  @ValueSource(ints = {100_000, 500_000})
  void aResetIsAnEventAndFailsTheWritesThatWaitWithoutAWarning(int length) {
    serve();
    ChannelFuture write = answer(request(1, GET, true), length, true);
    assertThat(peer.reset(1).drain()).noneMatch(text -> text.startsWith("RESET"));
    assertThat(streams.getFirst().events).endsWith("reset CANCEL", "closed");
    assertThat(write.cause()).isInstanceOf(ClosedChannelException.class);
    assertThat(logs.lines()).isEmpty();
  }

  @Test
  void framesOfTheConnectionAreAnsweredAndPassedOn() {
    serve();
    assertThat(peer.settings(new Http2Settings()).ping()).containsExactly("SETTINGS ack");
    assertThat(connection.events).containsExactly("SETTINGS", "ping 0");
  }

  @Test
  void aGoAwayEndsOnlyTheStreamsThatWillNotBeProcessed() {
    connect();
    Seen kept = client.get("/");
    Seen dropped = client.get("/");
    peer.drain();
    peer.send(RawPeer.GOAWAY, 0, 0, RawPeer.ints(3, 0));
    Seen late = client.send();
    assertThat(late.channel.writeAndFlush(head(GET, true)).cause()).hasMessageContaining("GOAWAY");
    peer.headers(3, OK, true);
    assertThat(kept.events).containsExactly(OK + " end", "closed");
    assertThat(dropped.events).containsExactly("goaway NO_ERROR", "closed");
    assertThat(late.isClosed()).isTrue();
    assertThat(client.connection.events).contains("goaway NO_ERROR");
    assertThat(peer.drain()).isEmpty();
  }

  @Test
  void acknowledgementsCanBeLeftToTheProgram() {
    attach(
        Http2FrameCodecBuilder.forServer()
            .autoAckPingFrame(false)
            .autoAckSettingsFrame(false)
            .build(),
        connection);
    Http2RemoteFlowController windows =
        channel.pipeline().get(Http2FrameCodec.class).encoder().flowController();
    peer.write(RawPeer.PREFACE)
        .settings(new Http2Settings().initialWindowSize(7))
        .send(RawPeer.PING, 0, 0, new byte[8]);
    assertThat(peer.drain()).containsExactly("SETTINGS");
    assertThat(windows.initialWindowSize()).isEqualTo(WINDOW);
    channel.writeOutbound(Http2SettingsAckFrame.INSTANCE, new DefaultHttp2PingFrame(0, true));
    assertThat(peer.drain()).containsExactly("SETTINGS ack", "PING ack");
    assertThat(windows.initialWindowSize()).isEqualTo(7);
  }

  // Flow control

  @Test
  void anUnreadStreamHoldsOneWindowAndHoldsUpNoOther() {
    serve();
    Channel unread = request(1, POST, false);
    unread.config().setAutoRead(false);
    request(3, POST, false);
    peer.data(1, 0, WINDOW, false).data(3, 0, 1_000_000, true);
    assertThat(streams.getLast().events).endsWith("end after 1000000");
    assertThat(peer.drain())
        .noneMatch(text -> text.startsWith("WINDOW 1 ") || text.startsWith("RESET"));
    unread.config().setAutoRead(true);
    assertThat(peer.drain()).anyMatch(text -> text.startsWith("WINDOW 1 "));
    assertThat(streams.getFirst().received()).isEqualTo(WINDOW);
  }

  @Test
  void aStreamsFirstReadOutlastsAutoRead() {
    connect();
    Seen response = client.get("/");
    response.channel.config().setAutoRead(false);
    peer.headers(3, OK, false).data(3, 0, 10, false);
    assertThat(response.events).containsExactly(OK);
    assertThat(response.received()).isZero();
  }

  @Test
  void dataPastTheWindowResetsItsStream() {
    serve();
    request(1, POST, false).config().setAutoRead(false);
    assertThat(peer.data(1, 0, 2 * WINDOW, false).ping())
        .containsOnlyOnce("RESET 1 FLOW_CONTROL_ERROR");
  }

  @Test
  void aResponseCanStillBeReadAfterItsConnectionHasClosed() {
    connect();
    Seen response = client.get("/");
    response.channel.config().setAutoRead(false);
    peer.headers(3, OK, false).data(3, 0, 50_000, true);
    channel.close();
    for (int i = 0; i < 10 && !response.isClosed(); i++) {
      response.channel.read();
      channel.runPendingTasks();
    }
    assertThat(response.events).containsExactly(OK, "end after 50000", "closed");
  }

  @Test
  void aLargerInitialWindowAlsoWidensTheConnections() {
    attach(
        Http2FrameCodecBuilder.forServer()
            .initialSettings(new Http2Settings().initialWindowSize(1 << 20))
            .build());
    String update = peer.drain().getLast();
    assertThat(Integer.parseInt(update.replace("WINDOW 0 ", "")) + WINDOW)
        .isGreaterThanOrEqualTo(1 << 20);
  }

  @Test
  void dataWaitsForTheWindowAndMakesOnlyItsStreamUnwritable() {
    serve();
    Channel stream = request(1, GET, true);
    ChannelFuture write = answer(stream, 500_000, false);
    stream.writeAndFlush(head("a=b", true));
    peer.drain();
    assertThat(peer.received(1)).isEqualTo(WINDOW);
    assertThat(stream.isWritable()).isFalse();
    assertThat(channel.isWritable()).isTrue();
    assertThat(write.isDone()).isFalse();
    peer.window(0, 1_000_000);
    answer(request(3, GET, true), 5, true);
    assertThat(peer.drain()).containsExactly("HEADERS 3 " + OK, "DATA 3 5 end");
    assertThat(peer.window(1, 500_000).drain()).endsWith("HEADERS 1 a=b end");
    assertThat(peer.received(1)).isEqualTo(500_000);
    assertThat(write.isSuccess()).isTrue();
  }

  @Test
  void aWindowThatSettingsMakeNegativeMustFirstBeRepaid() {
    serve();
    answer(request(1, GET, true), 100_000, true);
    peer.settings(new Http2Settings().initialWindowSize(WINDOW - 1000)).drain();
    assertThat(peer.windows(1, 1000).drain()).isEmpty();
    assertThat(peer.settings(new Http2Settings().initialWindowSize(WINDOW)).drain())
        .startsWith("SETTINGS ack");
    assertThat(peer.received(1)).isEqualTo(WINDOW + 1000);
    peer.reset(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 16_384, 200_000})
  void streamsShareTheConnectionsWindowInTurnsWhateverTheirPriority(int step) {
    serve();
    peer.settings(new Http2Settings().initialWindowSize(10 << 20));
    answer(request(1, GET, true), WINDOW, true);
    int[] ids = {3, 5, 7, 9};
    for (int id : ids) answer(request(id, GET, true), 2 << 20, true);
    peer.send(RawPeer.PRIORITY, 0, 9, new byte[] {(byte) 0x80, 0, 0, 0, (byte) 255});
    for (int given = 0; given < 2_000_000; given += step) peer.window(0, step).drain();
    for (int id : ids) assertThat(peer.received(id)).isBetween(450_000L, 550_000L);
  }

  @Test
  void aChunkedInputIsReadOnlyAsTheWindowOpens() {
    serve();
    var stream = (Http2StreamChannel) request(1, GET, true);
    var source =
        new ChunkedStream(new java.io.ByteArrayInputStream(TestStream.bytes(0, 2_000_000)));
    stream.pipeline().addLast(new ChunkedWriteHandler());
    stream.write(head(OK, false));
    ChannelFuture write = stream.writeAndFlush(new Http2DataChunkedInput(source, stream.stream()));
    peer.drain();
    assertThat(source.progress()).isLessThan(300_000);
    assertThat(peer.windows(1, 2_000_000).drain().getLast()).endsWith(" end");
    assertThat(peer.received(1)).isEqualTo(2_000_000);
    assertThat(write.isSuccess()).isTrue();
  }

  // Closing a stream

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closingAStreamSendsWhatWasWrittenAndResetsItUnlessItHasEnded(boolean isLast) {
    serve();
    Channel stream = request(1, GET, true);
    stream.write(head(OK, false));
    ChannelFuture write = stream.write(body(0, 500_000, isLast));
    stream.close();
    assertThat(peer.drain()).noneMatch(text -> text.startsWith("RESET"));
    pass(2);
    assertThat(peer.windows(1, 500_000).drain().getLast())
        .matches(isLast ? "DATA 1 \\d+ end" : "RESET 1 CANCEL");
    assertThat(peer.received(1)).isEqualTo(500_000);
    assertThat(write.isSuccess()).isTrue();
    assertThat(stream.isOpen()).isFalse();
  }

  @Test
  void aServerThatHasAnsweredStopsTheRequestWithoutAnError() {
    serve();
    Channel stream = request(1, POST, false);
    stream.write(head(":status=413", true));
    stream.close();
    assertThat(peer.drain()).containsExactly("HEADERS 1 :status=413 end", "RESET 1 NO_ERROR");
  }

  @Test
  void aResetDropsOnlyTheDataThatWaitsForAWindow() {
    serve();
    Channel stream = request(1, GET, true);
    stream.write(head(OK, false));
    ChannelFuture sent = stream.write(body(0, 1000, false));
    ChannelFuture dropped = stream.write(body(1000, 500_000, true));
    stream.writeAndFlush(new DefaultHttp2ResetFrame(Http2Error.CANCEL));
    assertThat(peer.drain()).endsWith("RESET 1 CANCEL");
    assertThat(peer.received(1)).isEqualTo(WINDOW);
    assertThat(sent.isSuccess()).isTrue();
    assertThat(dropped.cause()).isInstanceOf(ClosedChannelException.class);
    assertThat(stream.isOpen()).isFalse();
  }

  // Closing a connection

  @Test
  void byDefaultACloseWaitsForWrittenDataButNotForOpenStreams() {
    serve();
    request(1, GET, true);
    Channel stream = request(3, GET, true);
    stream.write(head(OK, false));
    ChannelFuture write = stream.write(body(0, 500_000, true));
    ChannelFuture closed = channel.pipeline().close();
    assertThat(peer.drain()).contains("GOAWAY 3 NO_ERROR");
    // A slow peer is not a stalled one.
    for (int i = 0; i < 5; i++) {
      pass(6);
      assertThat(closed.isDone()).isFalse();
      peer.windows(3, 100_000).drain();
    }
    assertThat(peer.received(3)).isEqualTo(500_000);
    assertThat(write.isSuccess()).isTrue();
    assertThat(closed.isSuccess()).isTrue();
    assertThat(streams).allMatch(Seen::isClosed);
    assertThat(logs.lines()).isEmpty();
  }

  @Test
  void aWriteThatAResetCutsShortFindsItsChannelInactive() {
    serve();
    Channel stream = request(1, GET, true);
    List<Boolean> active = new ArrayList<>();
    ChannelFuture write =
        answer(stream, 500_000, false).addListener(_ -> active.add(stream.isActive()));
    peer.drain();
    peer.reset(1).drain();
    pass(1);
    assertThat(write.cause()).isInstanceOf(ClosedChannelException.class);
    assertThat(active).containsExactly(false);
    assertThat(streams).allMatch(Seen::isClosed);
    assertThat(logs.lines()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, 8", "3000, 3"})
  void aCloseGivesUpOnAStalledPeerAndSaysSo(int timeoutMillis, int seconds) {
    serve(Http2FrameCodecBuilder.forServer().gracefulShutdownTimeoutMillis(timeoutMillis));
    ChannelFuture write = answer(request(1, GET, true), 500_000, true);
    channel.pipeline().close();
    pass(seconds - 1);
    assertThat(channel.isOpen()).isTrue();
    pass(4);
    assertThat(channel.isOpen()).isFalse();
    assertThat(write.cause()).isInstanceOf(ClosedChannelException.class);
    assertThat(logs.has("closed with data unsent")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 200_000})
  void aGracefulCloseFinishesOpenStreamsAndTakesNoNewOnes(int timeoutMillis) {
    serve(Http2FrameCodecBuilder.forServer().gracefulShutdownTimeoutMillis(timeoutMillis));
    Channel stream = request(1, POST, false);
    channel.pipeline().close();
    pass(100);
    peer.headers(3, POST, false).data(3, 0, 5, true).data(1, 0, 5, true);
    answer(stream, 5, true);
    assertThat(peer.drain())
        .containsExactly(
            "GOAWAY 1 NO_ERROR", "RESET 3 REFUSED_STREAM", "HEADERS 1 " + OK, "DATA 1 5 end");
    assertThat(streams).hasSize(1);
    assertThat(channel.isOpen()).isFalse();
  }

  // Streams that the peer has not heard of. RawPeer fails if one is reset.

  @Test
  void aStreamThatWroteNothingLeavesNoTrace() {
    connect();
    client.send().channel.close();
    Seen reset = client.send();
    assertThat(reset.channel.writeAndFlush(new DefaultHttp2ResetFrame(Http2Error.CANCEL)).cause())
        .hasMessageContaining("never opened");
    assertThat(client.send().channel.writeAndFlush(body(0, 5, true)).cause())
        .hasMessageContaining("headers");
    assertThat(peer.ping()).isEmpty();
    assertThat(reset.isClosed()).isTrue();
  }

  @Test
  void headersThatThePeerWouldRefuseFailWithoutATrace() {
    connect(Http2FrameCodecBuilder.forClient(), new Http2Settings().maxHeaderListSize(1000));
    Seen refused = client.send();
    ChannelFuture write = refused.channel.write(head(POST + "|x=" + "v".repeat(1000), false));
    refused.channel.writeAndFlush(body(0, 5, true));
    assertThat(write.cause())
        .hasStackTraceContaining("SETTINGS_MAX_HEADER_LIST_SIZE")
        .isInstanceOf(Http2Exception.class);
    assertThat(refused.isClosed()).isTrue();
    client.get("/");
    assertThat(peer.ping()).containsExactly("HEADERS 5 " + GET + " end");
  }

  @Test
  void aStreamPastTheServersLimitIsRefused() {
    connect(Http2FrameCodecBuilder.forClient(), new Http2Settings().maxConcurrentStreams(1));
    client.get("/");
    Seen refused = client.send();
    assertThat(((Http2Exception) refused.channel.writeAndFlush(head(GET, true)).cause()).error())
        .isEqualTo(Http2Error.REFUSED_STREAM);
    assertThat(refused.isClosed()).isTrue();
    assertThat(peer.ping()).containsExactly("HEADERS 3 " + GET + " end");
  }

  @Test
  void orItWaitsForRoomAndCanBeCancelledMeanwhile() {
    connect(
        Http2FrameCodecBuilder.forClient().encoderEnforceMaxConcurrentStreams(true),
        new Http2Settings().maxConcurrentStreams(1));
    client.get("/");
    Seen cancelled =
        client.send(
            head(POST, false),
            body(0, 500_000, false),
            new DefaultHttp2ResetFrame(Http2Error.CANCEL));
    client.send(head(POST, false), body(0, 5, true));
    assertThat(peer.ping()).containsExactly("HEADERS 3 " + GET + " end");
    assertThat(cancelled.isClosed()).isTrue();
    assertThat(peer.headers(3, OK, true).ping())
        .containsExactly("HEADERS 7 " + POST, "DATA 7 5 end");
  }

  @Test
  void aCloseSendsTheRequestsThatWaitForRoom() {
    connect(
        Http2FrameCodecBuilder.forClient()
            .encoderEnforceMaxConcurrentStreams(true)
            .gracefulShutdownTimeoutMillis(-1),
        new Http2Settings().maxConcurrentStreams(1));
    client.get("/");
    Seen waiting = client.get("/");
    channel.pipeline().close();
    peer.drain();
    assertThat(peer.headers(3, OK, true).drain()).containsExactly("HEADERS 5 " + GET + " end");
    peer.headers(5, OK, true);
    assertThat(waiting.events).containsExactly(OK + " end", "closed");
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void aPushToAClientThatWantsNoneFailsAlone() {
    serve(Http2FrameCodecBuilder.forServer());
    peer.settings(new Http2Settings().pushEnabled(false)).drain();
    Channel stream = request(1, GET, true);
    Http2StreamChannel pushed = new Http2StreamChannelBootstrap(channel).open().getNow();
    assertThat(
            stream
                .writeAndFlush(
                    new DefaultHttp2PushPromiseFrame(parse(GET)).pushStream(pushed.stream()))
                .cause())
        .hasMessageContaining("Push is not enabled");
    // A program that does not look at the failure.
    assertThat(pushed.writeAndFlush(head(OK, false)).isSuccess()).isFalse();
    pushed.close();
    answer(stream, 5, true);
    assertThat(peer.ping()).containsExactly("HEADERS 1 " + OK, "DATA 1 5 end");
  }

  @Test
  void aPushedStreamThatIsResetBeforeItsHeadersLeavesNothingBehind() {
    connect();
    client.get("/");
    peer.drain();
    byte[] promised = RawPeer.block(GET);
    for (int id = 2; id < 600; id += 2)
      peer.send(
              RawPeer.PUSH_PROMISE,
              RawPeer.END_HEADERS,
              3,
              ByteBuffer.allocate(4 + promised.length).putInt(id).put(promised).array())
          .reset(id);
    assertThat(peer.ping()).isEmpty();
    assertThat(client.pushes).isEmpty();
  }

  @Test
  void aPromisedStreamThatIsClosedBeforeItsHeadersIsReset() {
    serve();
    Channel stream = request(1, GET, true);
    Http2StreamChannel pushed = new Http2StreamChannelBootstrap(channel).open().getNow();
    stream.write(new DefaultHttp2PushPromiseFrame(parse(GET)).pushStream(pushed.stream()));
    pushed.close();
    assertThat(peer.ping()).containsExactly("PUSH_PROMISE 1 2 " + GET, "RESET 2 CANCEL");
  }

  @Test
  void withoutAMultiplexerTheProgramReopensTheWindow() {
    attach(Http2FrameCodecBuilder.forServer().build());
    peer.startAsClient(new Http2Settings()).headers(1, POST, false).data(1, 0, WINDOW, false);
    assertThat(peer.drain()).noneMatch(text -> text.startsWith("WINDOW 1 "));
    for (Object frame; (frame = channel.readInbound()) != null; ReferenceCountUtil.release(frame)) {
      if (frame instanceof Http2DataFrame data)
        channel.writeOutbound(
            new DefaultHttp2WindowUpdateFrame(data.initialFlowControlledBytes())
                .stream(data.stream()));
    }
    assertThat(peer.drain()).contains("WINDOW 1 32768");
  }

  @Test
  void afterAnUpgradeThePrefaceIsReadWithoutAutoRead() {
    List<String> reads = new ArrayList<>();
    attach(ChannelInitializer.of(Site::installCleartext));
    peer.write(
        "GET /bytes/5 HTTP/1.1\r\nhost: a\r\nconnection: upgrade, http2-settings\r\nupgrade: h2c\r\nhttp2-settings: \r\n\r\n"
            .getBytes(UTF_8));
    channel.<ByteBuf>readOutbound().release();
    channel.config().setAutoRead(false);
    channel
        .pipeline()
        .addFirst(
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void read(ChannelHandlerContext ctx) {
                reads.add("read");
              }
            });
    channel.pipeline().fireChannelReadComplete();
    assertThat(reads).isNotEmpty();
  }

  @Test
  void afterAnUpgradeTheBodyWaitsForTheClientsPreface() {
    attach(ChannelInitializer.of(Site::installCleartext));
    peer.write(
        "GET /bytes/5 HTTP/1.1\r\nhost: a\r\nconnection: upgrade, http2-settings\r\nupgrade: h2c\r\nhttp2-settings: \r\n\r\n"
            .getBytes(UTF_8));
    ByteBuf switching = channel.readOutbound();
    assertThat(switching.toString(UTF_8)).startsWith("HTTP/1.1 101").endsWith("\r\n\r\n");
    switching.release();
    assertThat(peer.drain()).containsExactly("SETTINGS", "HEADERS 1 " + OK);
    assertThat(peer.write(RawPeer.PREFACE).drain()).containsExactly("DATA 1 5 end");
  }

  @Test
  void aClientsStreamThatIsClosedWhileStalledGivesUpItsPlace() {
    connect();
    Channel stream = client.send(head(POST, false)).channel;
    ChannelFuture upload = stream.writeAndFlush(body(0, 1_000_000, true));
    stream.close();
    pass(1);
    assertThat(peer.drain()).endsWith("RESET 3 CANCEL");
    assertThat(upload.cause()).isInstanceOf(ClosedChannelException.class);
  }

  @Test
  void anUnfinishedMessageDoesNotKeepAResetStreamOpen() {
    serve();
    request(1, POST, false).config().setAutoRead(false);
    peer.data(1, 0, 5, false).reset(1).drain();
    assertThat(streams.getLast().events).endsWith("reset CANCEL", "closed");
    assertThat(streams.getLast().received()).isEqualTo(5);
  }

  @Test
  void aHandlerThatClosesOnAnErrorDoesNotHideItFromThePeer() {
    serve();
    channel
        .pipeline()
        .replace(
            connection,
            null,
            new ChannelInboundHandlerAdapter() {
              @Override
              public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                ctx.close();
              }
            });
    assertThat(peer.send(RawPeer.PING, 0, 0, new byte[7]).drain())
        .containsExactly("GOAWAY 0 FRAME_SIZE_ERROR PING has 7 bytes, not 8");
  }
}
