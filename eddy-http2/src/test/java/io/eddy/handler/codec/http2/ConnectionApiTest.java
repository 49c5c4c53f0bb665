package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.CANCEL;
import static io.eddy.handler.codec.http2.RawPeer.GET;
import static io.eddy.handler.codec.http2.RawPeer.POST;
import static io.eddy.handler.codec.http2.RawPeer.WINDOW;
import static io.eddy.handler.codec.http2.RawPeer.parse;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http.DefaultFullHttpRequest;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpScheme;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.handler.logging.LogLevel;
import io.eddy.testkit.Await;
import io.eddy.testkit.TestStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionApiTest extends OnEmbeddedChannel {
  private static final long CANCEL = Http2Error.CANCEL.code();

  private final List<String> heard = new ArrayList<>();
  private Http2ConnectionHandler handler;
  private Http2ConnectionEncoder encoder;
  private ChannelHandlerContext ctx;

  /** It consumes no data. */
  private final Http2FrameListener listener =
      new Http2FrameAdapter() {
        @Override
        public void onHeadersRead(
            ChannelHandlerContext ctx,
            int id,
            Http2Headers headers,
            int dependency,
            short weight,
            boolean exclusive,
            int padding,
            boolean isLast) {
          if (headers.contains("x-throw")) throw new IllegalStateException("a secret");
          heard.add(id + " " + RawPeer.text(headers));
        }

        @Override
        public int onDataRead(
            ChannelHandlerContext ctx, int id, ByteBuf data, int padding, boolean isLast) {
          return 0;
        }
      };

  private void start(Http2ConnectionHandler built, Http2Settings ofPeer) {
    handler = built;
    encoder = handler.encoder();
    attach(handler);
    ctx = channel.pipeline().context(handler);
    (handler.connection().isServer() ? peer.startAsClient(ofPeer) : peer.startAsServer(ofPeer))
        .drain();
  }

  private Http2ConnectionHandlerBuilder builder(boolean isServer) {
    return new Http2ConnectionHandlerBuilder().server(isServer).frameListener(listener);
  }

  private ChannelFuture headers(int id, String fields, boolean isLast) {
    return encoder.writeHeaders(ctx, id, parse(fields), 0, isLast, ctx.newPromise());
  }

  private ChannelFuture data(int id, int length, boolean isLast) {
    return encoder.writeData(ctx, id, TestStream.buffer(0, length), 0, isLast, ctx.newPromise());
  }

  private ChannelFuture reset(int id) {
    return encoder.writeRstStream(ctx, id, CANCEL, ctx.newPromise());
  }

  private List<String> flushed() {
    channel.flush();
    return peer.drain();
  }

  @Test
  void aListenerHearsOnlyWellFormedRequestsAndAnswersThroughTheEncoder() {
    start(builder(true).build(), new Http2Settings());
    peer.headers(1, GET + "|connection=close", true).headers(3, GET, true);
    headers(3, ":status=200", false);
    data(3, 5, false);
    headers(3, "a=b", true);
    assertThat(flushed())
        .containsExactly(
            "RESET 1 PROTOCOL_ERROR", "HEADERS 3 :status=200", "DATA 3 5", "HEADERS 3 a=b end");
    assertThat(heard).containsExactly("3 " + GET);
    assertThat(handler.connection().numActiveStreams()).isZero();
    assertThat(data(3, 5, true).cause()).hasMessageContaining("has closed");
  }

  @Test
  void onlyConsumedBytesReopenAStreamsWindow() throws Exception {
    start(builder(true).build(), new Http2Settings());
    assertThat(peer.headers(1, POST, false).data(1, 0, WINDOW, false).drain())
        .isNotEmpty()
        .allMatch(text -> text.startsWith("WINDOW 0 "));
    handler.decoder().flowController().consumeBytes(handler.connection().stream(1), 40_000);
    assertThat(flushed()).containsExactly("WINDOW 1 40000");
  }

  @Test
  void aListenersExceptionEndsTheConnectionAndStaysPrivate() {
    start(builder(true).build(), new Http2Settings());
    assertThat(peer.headers(1, GET + "|x-throw=1", true).drain())
        .containsExactly("GOAWAY 1 INTERNAL_ERROR");
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void aCloseWaitsThirtySecondsForOpenStreams() {
    start(builder(true).build(), new Http2Settings());
    peer.headers(1, GET, true);
    channel.pipeline().close();
    pass(29);
    assertThat(channel.isOpen()).isTrue();
    pass(2);
    assertThat(channel.isOpen()).isFalse();
    assertThat(peer.drain()).containsExactly("GOAWAY 1 NO_ERROR");
  }

  @Test
  void aStreamWhoseHeadersFailedIsNeverResetOnTheWire() {
    start(builder(false).build(), new Http2Settings().maxHeaderListSize(1000));
    assertThat(headers(3, GET + "|x=" + "v".repeat(1000), false).cause())
        .isInstanceOf(Http2Exception.class);
    assertThat(reset(3).isSuccess()).isTrue();
    assertThat(flushed()).isEmpty();
  }

  @Test
  void norIsAStreamThatNobodyOpened() {
    start(builder(false).build(), new Http2Settings());
    reset(3);
    reset(2);
    assertThat(flushed()).isEmpty();
  }

  @Test
  void aStreamIsResetOnce() {
    start(builder(false).build(), new Http2Settings());
    headers(3, POST, false);
    reset(3);
    reset(3);
    assertThat(flushed()).containsExactly("HEADERS 3 " + POST, "RESET 3 CANCEL");
  }

  private StreamBufferingEncoder startBuffering() {
    start(
        builder(false).encoderEnforceMaxConcurrentStreams(true).build(),
        new Http2Settings().maxConcurrentStreams(1));
    headers(3, GET, true);
    flushed();
    return (StreamBufferingEncoder) encoder;
  }

  @Test
  void bufferedStreamsOpenInOrderAsRoomComes() {
    StreamBufferingEncoder buffering = startBuffering();
    for (int id = 5; id <= 9; id += 2) {
      headers(id, POST, false);
      data(id, id, true);
    }
    assertThat(flushed()).isEmpty();
    assertThat(buffering.numBufferedStreams()).isEqualTo(3);
    assertThat(peer.reset(3).drain()).containsExactly("HEADERS 5 " + POST, "DATA 5 5 end");
    assertThat(peer.settings(new Http2Settings().maxConcurrentStreams(9)).drain())
        .containsExactly(
            "SETTINGS ack",
            "HEADERS 7 " + POST,
            "HEADERS 9 " + POST,
            "DATA 7 7 end",
            "DATA 9 9 end");
  }

  @Test
  void aBufferedStreamThatIsCancelledIsNeverHeardOf() {
    startBuffering();
    headers(5, POST, false);
    data(5, 1000, false);
    headers(7, GET, true);
    reset(5);
    assertThat(peer.reset(3).drain()).containsExactly("HEADERS 7 " + GET + " end");
    reset(5);
    assertThat(flushed()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bufferedStreamsFailOnAGoAwayOrAClose(boolean byGoAway) {
    StreamBufferingEncoder buffering = startBuffering();
    headers(5, POST, false);
    ChannelFuture write = data(5, 1000, true);
    if (byGoAway) peer.send(RawPeer.GOAWAY, 0, 0, RawPeer.ints(3, 0));
    else ctx.close();
    channel.runPendingTasks();
    Class<?> expected =
        byGoAway
            ? StreamBufferingEncoder.Http2GoAwayException.class
            : StreamBufferingEncoder.Http2ChannelClosedException.class;
    assertThat(write.cause()).isInstanceOf(expected);
    assertThat(headers(7, GET, true).cause()).isInstanceOf(expected);
    assertThat(buffering.numBufferedStreams()).isZero();
  }

  @Test
  void bufferedStreamsAlsoFailOnAGoAwayThatNamesTheHighestId() {
    startBuffering();
    ChannelFuture write = headers(5, GET, true);
    peer.send(RawPeer.GOAWAY, 0, 0, RawPeer.ints(Integer.MAX_VALUE, 0))
        .send(RawPeer.GOAWAY, 0, 0, RawPeer.ints(3, 0));
    assertThat(write.cause()).isInstanceOf(StreamBufferingEncoder.Http2GoAwayException.class);
  }

  @Test
  void theLoggerShowsBothDirectionsWithoutControlCharacters() {
    start(
        builder(true).frameLogger(new Http2FrameLogger(LogLevel.INFO)).build(),
        new Http2Settings());
    peer.headers(1, POST + "|x=\u001b[2J", false).data(1, 0, 1000, true).ping();
    headers(1, ":status=200", false);
    data(1, 5, false);
    reset(1);
    assertThat(flushed()).containsExactly("HEADERS 1 :status=200", "DATA 1 5", "RESET 1 CANCEL");
    assertThat(String.join(" ", logs.lines()))
        .containsSubsequence(
            "OUTBOUND SETTINGS",
            "INBOUND SETTINGS",
            "INBOUND HEADERS",
            "x: ?[2J",
            "INBOUND DATA",
            "... length=1000",
            "INBOUND PING",
            "OUTBOUND PING",
            "OUTBOUND HEADERS",
            "OUTBOUND DATA",
            "OUTBOUND RST_STREAM");
  }

  private void startAdapters(boolean isServer) {
    var state = new DefaultHttp2Connection(isServer);
    start(
        new HttpToHttp2ConnectionHandlerBuilder()
            .connection(state)
            .httpScheme(HttpScheme.HTTP)
            .frameListener(
                new InboundHttp2ToHttpAdapterBuilder(state).maxContentLength(100_000).build())
            .build(),
        new Http2Settings());
  }

  @Test
  void theAdaptersCarryWholeHttp1Messages() {
    startAdapters(false);
    var request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1,
            HttpMethod.POST,
            "https://user:secret@a.test/a?b",
            TestStream.buffer(0, 5));
    assertThat(channel.writeAndFlush(request).isSuccess()).isTrue();
    assertThat(peer.drain())
        .containsExactly(
            "HEADERS 3 :path=/a?b|:scheme=https|:authority=a.test|:method=POST", "DATA 3 5 end");
    peer.headers(3, ":status=103", false)
        .headers(3, ":status=200", false)
        .data(3, 0, 100_000, false)
        .headers(3, "a=b", true);
    FullHttpResponse hints = channel.readInbound();
    FullHttpResponse response = channel.readInbound();
    assertThat(hints.status().code()).isEqualTo(103);
    assertThat(ByteBufUtil.getBytes(response.content())).isEqualTo(TestStream.bytes(0, 100_000));
    assertThat(response.headers().get("x-http2-stream-id")).isEqualTo("3");
    assertThat(response.trailingHeaders().get("a")).isEqualTo("b");
    hints.release();
    response.release();
  }

  @Test
  void theAdapterRefusesALongBodyAndIgnoresAForgedStreamId() {
    startAdapters(true);
    channel
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                heard.add(cause.getMessage());
              }
            });
    assertThat(peer.headers(1, POST, false).data(1, 0, 100_001, false).drain())
        .containsOnlyOnce("RESET 1 ENHANCE_YOUR_CALM");
    peer.headers(3, POST, false)
        .data(3, 0, 100, false)
        .reset(3)
        .headers(5, GET + "|x-http2-stream-id=1", true);
    assertThat(heard)
        .containsExactly(
            "The body of stream 1 exceeds maxContentLength, 100000", "The peer reset stream 3");
    FullHttpRequest request = channel.readInbound();
    assertThat(request.headers().getAll("x-http2-stream-id")).containsExactly("5");
    request.release();
  }

  @Test
  void aStreamThatTheProgramCreatedCanAskByHead() throws Exception {
    start(builder(false).build(), new Http2Settings());
    handler.connection().local().createStream(3, false);
    headers(3, GET.replace("GET", "HEAD"), true);
    flushed();
    assertThat(peer.headers(3, ":status=200|content-length=100", true).drain()).isEmpty();
    assertThat(heard).containsExactly("3 :status=200|content-length=100");
  }

  @Test
  void aServerCannotOpenAStreamByHeaders() {
    start(builder(false).build(), new Http2Settings());
    assertThat(peer.headers(2, GET, true).drain())
        .singleElement()
        .asString()
        .startsWith("GOAWAY 0 PROTOCOL_ERROR");
    assertThat(heard).isEmpty();
  }

  @Test
  void aListenerMayWriteAndFlushInsideAnEmptyWrite() {
    start(builder(true).build(), new Http2Settings());
    channel
        .pipeline()
        .addFirst(
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void write(
                  ChannelHandlerContext below, Object message, ChannelPromise promise) {
                below.writeAndFlush(message, promise);
              }
            });
    peer.headers(1, GET, true);
    headers(1, ":status=200", false);
    ChannelPromise empty =
        ctx.newPromise()
            .addListener(_ -> {
              data(1, 5, true);
              channel.flush();
            });
    encoder.writeData(ctx, 1, ctx.alloc().buffer(), 0, false, empty);
    assertThat(flushed()).containsExactly("HEADERS 1 :status=200", "DATA 1 0", "DATA 1 5 end");
  }

  @Test
  void writesMadeWhileAWaitingStreamOpensFollowItsHeaders() {
    start(
        builder(false).encoderEnforceMaxConcurrentStreams(true).build(),
        new Http2Settings().maxConcurrentStreams(1));
    headers(3, GET, true);
    headers(5, POST, false);
    handler
        .connection()
        .addListener(
            new Http2ConnectionAdapter() {
              @Override
              public void onStreamActive(Http2Stream stream) {
                data(stream.id(), 5, true);
              }
            });
    flushed();
    assertThat(peer.headers(3, ":status=200", true).drain())
        .containsExactly("HEADERS 5 " + POST, "DATA 5 5 end");
  }

  @Test
  void dataThatAResetCancelsIsNotLoggedButAWriteAfterItIs() {
    start(builder(true).build(), new Http2Settings());
    peer.headers(1, GET, true);
    headers(1, ":status=200", false);
    // As in gRPC, the data is a message that is written to the connection's channel.
    channel
        .pipeline()
        .addLast(
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void write(ChannelHandlerContext own, Object data, ChannelPromise promise) {
                encoder.writeData(ctx, 1, (ByteBuf) data, 0, false, promise);
              }
            });
    ChannelFuture cancelled = channel.write(TestStream.buffer(0, 2 * WINDOW));
    flushed();
    peer.reset(1).drain();
    channel.write(TestStream.buffer(0, 5));
    // Warnings come in order, so one about the earlier write would be here by now.
    Await.until("the later write is logged", () -> logs.has("has closed"));
    assertThat(logs.lines()).hasSize(1);
    assertThat(cancelled.cause()).hasMessageContaining("closed before this was sent");
  }
}
