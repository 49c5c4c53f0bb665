package io.eddy.handler.codec.http2;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that compresses a request, joined to a server that inflates it. */
class CompressionTest {
  private static final int STREAM = 3;

  private final ByteArrayOutputStream received = new ByteArrayOutputStream();
  private final List<String> events = new ArrayList<>();
  private boolean consumes = true;
  private Http2ConnectionHandler clientHandler;
  private Http2ConnectionHandler serverHandler;
  private EmbeddedChannel client;
  private EmbeddedChannel server;

  private final Http2FrameListener recorder =
      new Http2FrameAdapter() {
        @Override
        public int onDataRead(
            ChannelHandlerContext ctx, int id, ByteBuf data, int padding, boolean last) {
          received.writeBytes(ByteBufUtil.getBytes(data));
          if (last) events.add("end");
          return consumes ? data.readableBytes() + padding : 0;
        }

        @Override
        public void onHeadersRead(
            ChannelHandlerContext ctx,
            int id,
            Http2Headers headers,
            int dependency,
            short weight,
            boolean exclusive,
            int padding,
            boolean last) {
          events.add(last ? "trailers" : "coding " + headers.get("content-encoding"));
        }

        @Override
        public void onRstStreamRead(ChannelHandlerContext ctx, int id, long code) {
          events.add(Http2Error.valueOf(code).name());
        }
      };

  private void connect(boolean compresses, long maxInflatedBytes) {
    var near = new DefaultHttp2Connection(false);
    Http2ConnectionEncoder encoder =
        new DefaultHttp2ConnectionEncoder(near, new DefaultHttp2FrameWriter());
    if (compresses) encoder = new CompressorHttp2ConnectionEncoder(encoder);
    clientHandler =
        new Http2ConnectionHandlerBuilder()
            .codec(
                new DefaultHttp2ConnectionDecoder(near, encoder, new DefaultHttp2FrameReader()),
                encoder)
            .frameListener(recorder)
            .gracefulShutdownTimeoutMillis(0)
            .build();
    var far = new DefaultHttp2Connection(true);
    serverHandler =
        new Http2ConnectionHandlerBuilder()
            .connection(far)
            .frameListener(
                maxInflatedBytes == 0
                    ? recorder
                    : new DelegatingDecompressorFrameListener(
                        far, recorder, true, 0, maxInflatedBytes))
            .initialSettings(new Http2Settings().initialWindowSize(65_535))
            .gracefulShutdownTimeoutMillis(0)
            .build();
    client = new EmbeddedChannel(clientHandler);
    server = new EmbeddedChannel(serverHandler);
    settle();
  }

  private void settle() {
    boolean moved = true;
    while (moved) moved = move(client, server) || move(server, client);
  }

  private static boolean move(EmbeddedChannel from, EmbeddedChannel to) {
    from.flush();
    Object[] sent = from.outboundMessages().toArray();
    from.outboundMessages().clear();
    if (sent.length > 0) to.writeInbound(sent);
    return sent.length > 0;
  }

  @AfterEach
  void disconnect() {
    client.finishAndReleaseAll();
    server.finishAndReleaseAll();
  }

  private void post(String coding, byte[] body, boolean withTrailers) {
    var ctx = client.pipeline().firstContext();
    var encoder = clientHandler.encoder();
    var headers =
        new DefaultHttp2Headers()
            .method("POST")
            .scheme("http")
            .authority("a")
            .path("/")
            .set("content-encoding", coding)
            .setInt("content-length", body.length);
    encoder.writeHeaders(ctx, STREAM, headers, 0, false, ctx.newPromise());
    for (int at = 0, count; at < body.length; at += count) {
      count = Math.min(50_000, body.length - at);
      encoder.writeData(
          ctx,
          STREAM,
          Unpooled.directBuffer().writeBytes(body, at, count),
          9,
          !withTrailers && at + count == body.length,
          ctx.newPromise().addListener(_ -> {}));
    }
    if (withTrailers)
      encoder.writeHeaders(
          ctx, STREAM, new DefaultHttp2Headers().set("a", "b"), 0, true, ctx.newPromise());
    settle();
  }

  /** It compresses to about a third, which is several windows. */
  private static byte[] body() {
    var random = new Random(3);
    byte[] bytes = new byte[1 << 20];
    for (int at = 0; at < bytes.length; at++) bytes[at] = (byte) random.nextInt(4);
    return bytes;
  }

  @ParameterizedTest
  @CsvSource({
    "gzip, false, null",
    "deflate, true, null",
    "gzip, true, null",
    "other, false, other"
  })
  void aBodyOfManyWindowsArrivesWhole(String coding, boolean withTrailers, String codingLeft) {
    connect(true, 1 << 20);
    post(coding, body(), withTrailers);
    assertThat(received.toByteArray()).isEqualTo(body());
    assertThat(events).containsExactly("coding " + codingLeft, withTrailers ? "trailers" : "end");
  }

  @Test
  void theJdkReadsWhatIsSent() throws IOException {
    connect(true, 0);
    post("gzip", body(), true);
    assertThat(new GZIPInputStream(new ByteArrayInputStream(received.toByteArray())).readAllBytes())
        .isEqualTo(body());
  }

  @Test
  void thePeerWaitsUntilInflatedBytesAreConsumed() throws Http2Exception {
    consumes = false;
    connect(true, 1 << 20);
    post("gzip", body(), false);
    assertThat(received.size()).isBetween(100_000, 300_000);
    Http2Stream stream = serverHandler.connection().stream(STREAM);
    Http2LocalFlowController windows = serverHandler.decoder().flowController();
    assertThat(windows.unconsumedBytes(stream)).isEqualTo(received.size());
    for (int consumed = 0, count; consumed < received.size(); consumed += count) {
      count = Math.min(7001, received.size() - consumed);
      windows.consumeBytes(stream, count);
      settle();
    }
    assertThat(received.toByteArray()).isEqualTo(body());
    assertThat(events).endsWith("end");
  }

  @Test
  void bytesThatInflateToNothingStillReopenTheWindow() throws IOException {
    var members = new ByteArrayOutputStream();
    while (members.size() < 200_000) new GZIPOutputStream(members).close();
    consumes = false;
    connect(false, 1);
    post("gzip", members.toByteArray(), false);
    assertThat(events).containsExactly("coding null", "end");
  }

  @Test
  void aBodyPastTheLimitResetsOnlyItsStream() {
    connect(true, 100_000);
    post("gzip", new byte[1 << 20], false);
    assertThat(received.size()).isLessThanOrEqualTo(100_000);
    assertThat(events).containsExactly("coding null", "ENHANCE_YOUR_CALM");
    assertThat(server.isOpen()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBodyThatIsCutShortNeverEnds(boolean withTrailers) throws IOException {
    var whole = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(whole)) {
      gzip.write(new byte[1000]);
    }
    connect(false, 1 << 20);
    post("gzip", Arrays.copyOf(whole.toByteArray(), whole.size() - 3), withTrailers);
    assertThat(events).containsExactly("coding null", "INTERNAL_ERROR");
  }
}
