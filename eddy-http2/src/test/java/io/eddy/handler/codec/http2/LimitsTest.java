package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.GET;
import static io.eddy.handler.codec.http2.RawPeer.POST;
import static io.eddy.handler.codec.http2.RawPeer.body;
import static io.eddy.handler.codec.http2.RawPeer.head;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each limit in docs/http2.md, with the healthy peer that comes nearest to it. */
class LimitsTest extends OnEmbeddedChannel {
  private void assertCalmed(String limit) {
    assertThat(peer.drain().getLast()).contains("GOAWAY", "ENHANCE_YOUR_CALM", limit);
    assertThat(channel.isOpen()).isFalse();
  }

  private void open(int count) {
    for (int i = 0; i < count; i++) peer.headers(2 * i + 1, GET, true);
  }

  @Test
  void aThousandStreamsAreServedAndAFinishedOneMakesRoom() {
    serve();
    open(1001);
    assertThat(peer.drain()).containsExactly("RESET 2001 REFUSED_STREAM");
    streams.getFirst().channel.writeAndFlush(head(":status=200", true));
    peer.headers(2003, GET, true);
    assertThat(streams).hasSize(1001);
  }

  @Test
  void settingsThatNameNoLimitAllowTwentyThousand() {
    serve(Http2FrameCodecBuilder.forServer().initialSettings(new Http2Settings()));
    open(20_001);
    assertThat(peer.drain()).containsExactly("RESET 40001 REFUSED_STREAM");
  }

  @Test
  void aLowLimitHoldsOnlyOnceItIsAcknowledged() {
    attach(
        Http2FrameCodecBuilder.forServer()
            .initialSettings(new Http2Settings().maxConcurrentStreams(2))
            .build(),
        connection);
    peer.write(RawPeer.PREFACE).settings(new Http2Settings()).drain();
    open(1001);
    assertThat(peer.drain()).containsExactly("RESET 2001 REFUSED_STREAM");
    peer.send(RawPeer.SETTINGS, RawPeer.ACK, 0, new byte[0]).reset(1).headers(2003, GET, true);
    assertThat(peer.drain()).containsExactly("RESET 2003 REFUSED_STREAM");
  }

  /** Fields whose size is this, as SETTINGS_MAX_HEADER_LIST_SIZE counts. */
  private static String ofSize(String fields, int size) {
    String empty = fields + "|x=";
    return empty
        + "v"
            .repeat(
                size
                    - Stream.of(empty.split("\\|", -1))
                        .mapToInt(field -> field.length() + 31)
                        .sum());
  }

  @Test
  void headersOfMoreThan64KibGetA431() {
    serve();
    request(1, ofSize(GET, 65_536), true);
    assertThat(peer.headers(3, ofSize(POST, 65_537), false).data(3, 0, 5, true).ping())
        .containsExactly("HEADERS 3 :status=431 end", "RESET 3 NO_ERROR");
    assertThat(streams).hasSize(1);
  }

  @Test
  void aSmallBlockThatDecodesToHugeHeadersGetsA431() {
    serve();
    byte[] entry = RawPeer.block("x=" + "v".repeat(4000));
    entry[0] = 0x40;
    byte[] references = new byte[10_000];
    Arrays.fill(references, (byte) (0x80 | 62));
    peer.send(RawPeer.HEADERS, 0, 1, RawPeer.block(GET))
        .send(RawPeer.CONTINUATION, 0, 1, entry)
        .send(RawPeer.CONTINUATION, RawPeer.END_HEADERS, 1, references);
    assertThat(peer.ping()).startsWith("HEADERS 1 :status=431 end");
    assertThat(streams).isEmpty();
  }

  @Test
  void aResponseWithTooLargeHeadersIsReset() {
    connect();
    Seen response = client.get("/");
    assertThat(peer.headers(peer.next().stream(), ofSize(":status=200", 65_537), true).ping())
        .containsExactly("RESET 3 PROTOCOL_ERROR");
    assertThat(response.failures.getFirst()).hasMessageContaining("SETTINGS_MAX_HEADER_LIST_SIZE");
  }

  @Test
  void aBlockOfAQuarterMoreEndsTheConnection() {
    serve();
    assertThat(peer.headers(1, ofSize(GET, 81_900), true).ping())
        .startsWith("HEADERS 1 :status=431 end");
    peer.headers(3, ofSize(GET, 83_000), true);
    assertCalmed("81920 bytes");
  }

  @Test
  void sixteenSmallContinuations() {
    serve();
    String fields = GET + "|x=" + "v".repeat(1700);
    peer.headers(1, fields, true, 100);
    assertThat(streams).hasSize(1);
    peer.headers(3, fields + "v".repeat(100), true, 100);
    assertCalmed("16 small CONTINUATION");
  }

  @Test
  void aHundredEmptyDataFramesInARow() {
    serve();
    request(1, POST, false);
    for (int run = 0; run < 3; run++) {
      peer.data(1, run, 1, false);
      for (int i = 0; i < 100; i++) peer.data(1, 0, 0, false);
    }
    assertThat(peer.ping()).isEmpty();
    peer.data(1, 0, 0, false);
    assertCalmed("100 empty DATA");
  }

  @Test
  void emptyFramesThatEndStreamsAreNotCounted() {
    serve();
    for (int id = 1; id < 600; id += 2) peer.headers(id, POST, false);
    for (int id = 1; id < 600; id += 2) peer.data(id, 0, 0, true);
    assertThat(peer.ping()).isEmpty();
  }

  @Test
  void aProgramsOwnEmptyWritesDoNotLookLikeAFlood() {
    serve();
    Channel stream = request(1, GET, true);
    stream.write(head(":status=200", false));
    List<ChannelFuture> writes =
        IntStream.range(0, 300).mapToObj(_ -> stream.writeAndFlush(body(0, 0, false))).toList();
    assertThat(peer.drain()).containsExactly("HEADERS 1 :status=200", "DATA 1 0");
    assertThat(writes).allMatch(ChannelFuture::isSuccess);
  }

  @Test
  void aThousandResetsInTenSeconds() {
    serve();
    for (int i = 0; i < 2000; i++) {
      if (i == 1000) pass(10);
      peer.headers(2 * i + 1, GET, true).reset(2 * i + 1);
    }
    assertThat(peer.ping()).isEmpty();
    peer.headers(4001, GET, true).reset(4001);
    assertCalmed("reset more than 1000 streams in 10 s");
  }

  @Test
  void aClientMayCancelAnyNumberOfAnswers() {
    serve();
    for (int id = 1; id < 6000; id += 2) {
      request(id, GET, true).writeAndFlush(head(":status=200", false));
      peer.reset(id);
    }
    assertThat(peer.ping()).hasSize(3000).allMatch(text -> text.startsWith("HEADERS"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aThousandProvokedResetsInTenSeconds(boolean handlerCloses) {
    serve(
        Http2FrameCodecBuilder.forServer(),
        stream ->
            stream
                .pipeline()
                .addLast(
                    new Seen() {
                      @Override
                      public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                        if (handlerCloses) ctx.close();
                      }
                    }));
    for (int id = 1; id < 2000; id += 2) peer.headers(id, GET, true).window(id, 0);
    assertThat(peer.ping())
        .hasSize(1000)
        .allMatch(text -> text.matches("RESET \\d+ PROTOCOL_ERROR"));
    peer.headers(2001, GET, true).window(2001, 0);
    assertCalmed("caused errors on more than 1000 streams in 10 s");
  }

  @Test
  void aServerMayResetAnyNumberOfStreamsItself() {
    serve();
    for (int id = 1; id < 6000; id += 2) {
      request(id, POST, false).close();
      peer.data(id, 0, 1, true); // It has crossed the reset.
    }
    assertThat(peer.ping()).hasSize(3000).allMatch(text -> text.matches("RESET \\d+ CANCEL"));
  }

  @ParameterizedTest
  @ValueSource(ints = {RawPeer.PING, RawPeer.SETTINGS})
  void tenThousandUnreadAcknowledgements(int type) {
    serve();
    byte[] payload = new byte[type == RawPeer.PING ? 8 : 0];
    for (int i = 0; i < 12_000; i++) peer.send(type, 0, 0, payload);
    assertThat(peer.drain()).hasSize(12_000);
    channel
        .pipeline()
        .addFirst(
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void flush(ChannelHandlerContext ctx) {}

              @Override
              public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
                ctx.flush().close(promise);
              }
            });
    for (int i = 0; i < 10_000; i++) peer.send(type, 0, 0, payload);
    assertThat(channel.isOpen()).isTrue();
    peer.send(type, 0, 0, payload);
    assertCalmed("10000 replies");
  }

  @Test
  void theBuilderRaisesEachLimit() {
    serve(
        Http2FrameCodecBuilder.forServer()
            .initialSettings(new Http2Settings().maxHeaderListSize(200_000))
            .decoderEnforceMaxSmallContinuationFrames(0)
            .decoderEnforceMaxConsecutiveEmptyDataFrames(200)
            .decoderEnforceMaxRstFramesPerWindow(2000, 10)
            .encoderEnforceMaxRstFramesPerWindow(0, 0));
    peer.headers(1, ofSize(POST, 200_000), false, 1000);
    for (int i = 0; i < 200; i++) peer.data(1, 0, 0, false);
    for (int id = 3; id < 6000; id += 4)
      peer.headers(id, GET, true).reset(id).headers(id + 2, "a=b", true);
    assertThat(peer.ping()).hasSize(1500).allMatch(text -> text.startsWith("RESET"));
  }

  @Test
  void aHandlerThatNoBuilderMadeHasNoLimitOnResets() {
    var state = new DefaultHttp2Connection(true);
    var encoder = new DefaultHttp2ConnectionEncoder(state, new DefaultHttp2FrameWriter());
    var decoder = new DefaultHttp2ConnectionDecoder(state, encoder, new DefaultHttp2FrameReader());
    decoder.frameListener(new Http2FrameAdapter());
    attach(new Http2ConnectionHandler(decoder, encoder, new Http2Settings()));
    peer.startAsClient(new Http2Settings());
    for (int id = 1; id < 4000; id += 2) peer.headers(id, GET, true).reset(id);
    assertThat(peer.ping()).isEmpty();
  }
}
