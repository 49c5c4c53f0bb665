package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.eddy.handler.codec.http.websocketx.PingWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.TextWebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketFrame;
import io.eddy.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtension;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionUtil;
import io.eddy.handler.codec.http.websocketx.extensions.WebSocketServerExtensionHandshaker;
import io.eddy.handler.codec.http.websocketx.extensions.compression.DeflateFrameServerExtensionHandshaker;
import io.eddy.handler.codec.http.websocketx.extensions.compression.PerMessageDeflateServerExtensionHandshaker;
import io.eddy.handler.codec.http.websocketx.extensions.compression.WebSocketClientCompressionHandler;
import io.eddy.handler.codec.http.websocketx.extensions.compression.WebSocketServerCompressionHandler;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The payloads in hexadecimal are the examples of RFC 7692 section 7.2.3. */
class WebSocketDeflateTest {
  private static final int MARKED = WebSocketExtension.RSV1;
  private static final String HELLO = "f248cdc9c90700";

  private static ByteBuf hex(String digits) {
    return Wire.direct(HexFormat.of().parseHex(digits));
  }

  private static WebSocketServerExtensionHandshaker accepting(int maxAllocation) {
    return new PerMessageDeflateServerExtensionHandshaker(6, true, 15, true, true, maxAllocation);
  }

  private static WebSocketExtension agree(WebSocketServerExtensionHandshaker server, String offer) {
    return server.handshakeExtension(WebSocketExtensionUtil.extractExtensions(offer).getFirst());
  }

  private static EmbeddedChannel codecs(WebSocketExtension extension) {
    return new EmbeddedChannel(extension.newExtensionEncoder(), extension.newExtensionDecoder());
  }

  private static EmbeddedChannel codecs(int maxAllocation) {
    return codecs(agree(accepting(maxAllocation), "permessage-deflate"));
  }

  private static byte[] payload(WebSocketFrame frame) {
    byte[] bytes = ByteBufUtil.getBytes(frame.content());
    frame.release();
    return bytes;
  }

  private static String sendHello(EmbeddedChannel channel) {
    channel.writeOutbound(new TextWebSocketFrame("Hello"));
    return HexFormat.of().formatHex(payload(channel.readOutbound()));
  }

  private static WebSocketFrame compressed(WebSocketFrame plain) {
    var sender = codecs(0);
    sender.writeOutbound(plain);
    sender.close();
    return sender.readOutbound();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        HELLO,
        "000500faff48656c6c6f00",
        "f348cdc9c9070000",
        "f348cdc9c90700",
        "f24805000000ffffcac9c90700"
      })
  void eachFormOfAMessageIsReadAtEverySplit(String digits) {
    var channel = codecs(0);
    for (int split = 0; split <= digits.length(); split += 2) {
      channel.writeInbound(
          new TextWebSocketFrame(false, MARKED, hex(digits.substring(0, split))),
          new ContinuationWebSocketFrame(true, 0, hex(digits.substring(split))));
      assertThat(
              new String(payload(channel.readInbound()), UTF_8)
                  + new String(payload(channel.readInbound()), UTF_8))
          .isEqualTo("Hello");
    }
  }

  @Test
  void theWindowCarriesOverUnlessThePeerForbidsIt() {
    var keeping = codecs(0);
    assertThat(List.of(sendHello(keeping), sendHello(keeping)))
        .containsExactly(HELLO, "f200110000");
    var forgetting = codecs(agree(accepting(0), "permessage-deflate; server_no_context_takeover"));
    assertThat(List.of(sendHello(forgetting), sendHello(forgetting))).containsExactly(HELLO, HELLO);
  }

  @Test
  void aFrameThatTheProgramCompressedDoesNotSpoilLaterOnes() {
    var channel = codecs(0);
    sendHello(channel);
    channel.writeOutbound(compressed(new TextWebSocketFrame("other")));
    channel.releaseOutbound();
    assertThat(sendHello(channel)).isEqualTo(HELLO);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "permessage-deflate",
        "permessage-deflate;server_max_window_bits=8",
        "deflate-frame"
      })
  void randomFragmentsSurviveBetweenPings(String offer) {
    var extension =
        agree(
            offer.startsWith("per") ? accepting(0) : new DeflateFrameServerExtensionHandshaker(),
            offer);
    var sender = codecs(extension);
    var receiver = codecs(extension);
    var random = new Random(7);
    boolean first = true;
    for (int i = 0; i < 500; i++) {
      byte[] bytes =
          new byte[random.nextBoolean() ? 256 * random.nextInt(3) : random.nextInt(5000)];
      for (int at = 0, kinds = 1 + random.nextInt(256); at < bytes.length; at++)
        bytes[at] = (byte) random.nextInt(kinds);
      boolean last = random.nextBoolean();
      sender.writeOutbound(
          first
              ? new BinaryWebSocketFrame(last, 0, Wire.direct(bytes))
              : new ContinuationWebSocketFrame(last, 0, Wire.direct(bytes)),
          new PingWebSocketFrame(hex("01")));
      receiver.writeInbound(sender.readOutbound(), sender.readOutbound());
      WebSocketFrame frame = receiver.readInbound();
      assertThat(frame.rsv()).isZero();
      assertThat(frame.isFinalFragment()).isEqualTo(last);
      assertThat(payload(frame)).isEqualTo(bytes);
      assertThat(payload(receiver.readInbound())).containsExactly(1);
      first = last;
    }
  }

  private static void assertClosesWith(int code, EmbeddedChannel channel, WebSocketFrame frame) {
    assertThatThrownBy(() -> channel.writeInbound(frame))
        .isInstanceOf(CorruptedWebSocketFrameException.class);
    CloseWebSocketFrame close = channel.readOutbound();
    assertThat(close.statusCode()).isEqualTo(code);
    close.release();
    assertThat(channel.isOpen()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"0, 16777216", "1000, 1000"})
  void aFrameMayInflateToTheLimitAndNoFurther(int maxAllocation, int limit) {
    var channel = codecs(maxAllocation);
    channel.writeInbound(
        compressed(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(new byte[limit]))));
    assertThat(payload(channel.readInbound()).length).isEqualTo(limit);
    assertClosesWith(
        1009,
        channel,
        compressed(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(new byte[limit + 1]))));
  }

  @Test
  void violationsCloseWithTheirCodes() {
    assertClosesWith(1007, codecs(0), compressed(new TextWebSocketFrame(hex("c0af"))));
    assertClosesWith(1007, codecs(0), new BinaryWebSocketFrame(true, MARKED, hex("ffff")));
    assertClosesWith(1002, codecs(0), new PingWebSocketFrame(true, MARKED, hex("00")));
    assertClosesWith(1002, codecs(0), new ContinuationWebSocketFrame(true, MARKED, hex("00")));
  }

  private static EmbeddedChannel server(String offer, String behindRequest) {
    var channel =
        new EmbeddedChannel(
            new HttpServerCodec(),
            new HttpObjectAggregator(99),
            new WebSocketServerCompressionHandler(),
            new WebSocketServerProtocolHandler("/", null, true));
    String request =
        "GET / HTTP/1.1|Upgrade: websocket|Connection: upgrade|Sec-WebSocket-Version: 13|Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==|Sec-WebSocket-Extensions: ";
    channel.writeInbound(
        Wire.bytes(request + offer + "||").writeBytes(HexFormat.of().parseHex(behindRequest)));
    return channel;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          permessage-deflate; client_max_window_bits | permessage-deflate
          permessage-deflate; client_max_window_bits="10" | permessage-deflate;client_max_window_bits=10
          other, permessage-deflate; server_max_window_bits=9, permessage-deflate, deflate-frame | permessage-deflate
          x-webkit-deflate-frame | x-webkit-deflate-frame
          permessage-deflate; client_max_window_bits=16 |
          permessage-deflate; client_max_window_bits; client_max_window_bits |
          permessage-deflate; server_max_window_bits |
          permessage-deflate; unknown |
          """)
  void theServerAcceptsTheFirstSoundOffer(String offer, String answer) {
    String response = Wire.sent(server(offer, ""));
    assertThat(response).startsWith("HTTP/1.1 101");
    if (answer == null) assertThat(response).doesNotContain("extensions");
    else assertThat(response).contains("|sec-websocket-extensions: " + answer + "|");
  }

  @Test
  void aFrameRightBehindTheRequestIsInflated() {
    var channel = server("permessage-deflate", "c18700000000" + HELLO);
    assertThat(payload(channel.readInbound())).asString(UTF_8).isEqualTo("Hello");
    channel.finishAndReleaseAll();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "other",
        "permessage-deflate; client_max_window_bits=9",
        "permessage-deflate, deflate-frame"
      })
  void theClientRefusesWhatItDidNotOffer(String answer) {
    var channel =
        new EmbeddedChannel(new HttpClientCodec(), WebSocketClientCompressionHandler.INSTANCE);
    assertThatThrownBy(() ->
            channel.writeInbound(
                Wire.bytes(
                    "HTTP/1.1 101 |Upgrade: websocket|Sec-WebSocket-Extensions: " + answer + "||")))
        .hasMessageContaining("nothing that was offered");
    assertThat(channel.isOpen()).isFalse();
  }
}
