package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.parse;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.testkit.TestStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HpackTest {
  private static final String REQUEST =
      ":method=GET|:scheme=http|:path=/|:authority=www.example.com";
  private static final List<String> REQUESTS =
      List.of(
          REQUEST,
          REQUEST + "|cache-control=no-cache",
          ":method=GET|:scheme=https|:path=/index.html|:authority=www.example.com|custom-key=custom-value");
  private static final String REST =
      "|cache-control=private|date=Mon, 21 Oct 2013 20:13:21 GMT|location=https://www.example.com";
  private static final List<String> RESPONSES =
      List.of(
          ":status=302" + REST,
          ":status=307" + REST,
          ":status=200"
              + REST.replace(":21 ", ":22 ")
              + "|content-encoding=gzip|set-cookie=foo=ASDJKHQKBZXOQWEOPIUAXQWEOIU; max-age=3600; version=1");

  /** The examples of responses assume a table of 256 bytes, which this announces. */
  private static final String TABLE_OF_256 = "3fe101";

  private final Http2HeadersDecoder decoder = new DefaultHttp2HeadersDecoder(false);

  private String decode(String hex) throws Http2Exception {
    return RawPeer.text(
        decoder.decodeHeaders(1, Unpooled.wrappedBuffer(HexFormat.of().parseHex(hex))));
  }

  private static byte[] encode(Http2HeadersEncoder encoder, Http2Headers headers)
      throws Http2Exception {
    ByteBuf out = Unpooled.buffer();
    encoder.encodeHeaders(1, headers, out);
    return ByteBufUtil.getBytes(out);
  }

  private static DefaultHttp2HeadersEncoder encoder(int huffmanFrom) {
    return new DefaultHttp2HeadersEncoder(
        Http2HeadersEncoder.NEVER_SENSITIVE, true, 0, huffmanFrom);
  }

  @ParameterizedTest
  @CsvSource({
    "400a637573746f6d2d6b65790d637573746f6d2d686561646572, custom-key=custom-header, true",
    "040c2f73616d706c652f70617468, :path=/sample/path, false",
    "100870617373776f726406736563726574, password=secret, false",
    "82, :method=GET, false"
  })
  void appendixC2(String hex, String field, boolean joinsTable) throws Exception {
    assertThat(decode(hex)).isEqualTo(field);
    if (joinsTable) assertThat(decode("be")).isEqualTo(field);
    else assertThatThrownBy(() -> decode("be")).hasMessageContaining("no entry 62");
  }

  @ParameterizedTest
  @CsvSource({
    "1000, 828684410f7777772e6578616d706c652e636f6d, 828684be58086e6f2d6361636865, 828785bf400a637573746f6d2d6b65790c637573746f6d2d76616c7565",
    "0, 828684418cf1e3c2e5f23a6ba0ab90f4ff, 828684be5886a8eb10649cbf, 828785bf408825a849e95ba97d7f8925a849e95bb8e8b4bf"
  })
  void appendixC3AndC4(int huffmanFrom, String first, String second, String third)
      throws Exception {
    var encoder = encoder(huffmanFrom);
    List<String> blocks = List.of(first, second, third);
    for (int i = 0; i < 3; i++) {
      assertThat(decode(blocks.get(i))).isEqualTo(REQUESTS.get(i));
      assertThat(HexFormat.of().formatHex(encode(encoder, parse(REQUESTS.get(i)))))
          .isEqualTo(blocks.get(i));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "4803333032580770726976617465611d4d6f6e2c203231204f637420323031332032303a31333a323120474d54"
        + "6e1768747470733a2f2f7777772e6578616d706c652e636f6d, 4803333037c1c0bf,"
        + "88c1611d4d6f6e2c203231204f637420323031332032303a31333a323220474d54c05a04677a69707738666f6f"
        + "3d4153444a4b48514b425a584f5157454f50495541585157454f49553b206d61782d6167653d333630303b2076"
        + "657273696f6e3d31",
    "488264025885aec3771a4b6196d07abe941054d444a8200595040b8166e082a62d1bff6e919d29ad171863c78f"
        + "0b97c8e9ae82ae43d3, 4883640effc1c0bf,"
        + "88c16196d07abe941054d444a8200595040b8166e084a62d1bffc05a839bd9ab77ad94e7821dd7f2e6c7b335df"
        + "dfcd5b3960d5af27087f3672c1ab270fb5291f9587316065c003ed4ee5b1063d5007"
  })
  void appendixC5AndC6(String first, String second, String third) throws Exception {
    assertThat(List.of(decode(TABLE_OF_256 + first), decode(second), decode(third)))
        .isEqualTo(RESPONSES);
    assertThat(decode("c0")).isEqualTo("date=Mon, 21 Oct 2013 20:13:22 GMT");
    assertThatThrownBy(() -> decode("c1")).hasMessageContaining("no entry 65");
  }

  @ParameterizedTest
  @CsvSource({"10, 2a", "1337, 3f9a0a"})
  void theIntegersOfAppendixC1(int tableSize, String hex) throws Exception {
    var encoder = encoder(0);
    encoder.maxHeaderTableSize(tableSize);
    assertThat(HexFormat.of().formatHex(encode(encoder, new DefaultHttp2Headers()))).isEqualTo(hex);
    decoder.configuration().maxHeaderTableSize(tableSize);
    assertThat(decode(hex + "82")).isEqualTo(":method=GET");
  }

  @ParameterizedTest
  @CsvSource({
    "80, no entry 0",
    "ffffffffff7f, 31 bits",
    "ff, ends inside",
    "0005, ends inside",
    "8220, follows a field",
    "3fe21f, exceeds",
    "0484ffffffff, EOS",
    "048100, bad padding",
    "04821fff, bad padding"
  })
  void aBrokenBlockIsRefusedWithItsCause(String hex, String cause) {
    assertThatThrownBy(() -> decode(hex))
        .isInstanceOf(Http2Exception.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aSensitiveFieldIsNeverIndexed() throws Exception {
    var encoder = new DefaultHttp2HeadersEncoder((_, _) -> true);
    for (int i = 0; i < 2; i++)
      assertThat(HexFormat.of().formatHex(encode(encoder, parse("password=secret"))))
          .isEqualTo("100870617373776f726406736563726574");
  }

  private static io.netty.handler.codec.http2.DefaultHttp2HeadersEncoder nettysEncoder() {
    return new io.netty.handler.codec.http2.DefaultHttp2HeadersEncoder(
        (_, _) -> false, true, 64, 0);
  }

  private static byte[] encodeWith(
      io.netty.handler.codec.http2.Http2HeadersEncoder encoder, Http2Headers headers)
      throws Exception {
    var copy = new io.netty.handler.codec.http2.DefaultHttp2Headers(false);
    headers.forEach(field -> copy.add(field.getKey().toString(), field.getValue().toString()));
    var out = io.netty.buffer.Unpooled.buffer();
    encoder.encodeHeaders(1, copy, out);
    return io.netty.buffer.ByteBufUtil.getBytes(out);
  }

  @Test
  void everyHuffmanSymbolHasNettysCode() throws Exception {
    for (char symbol = 0; symbol < 256; symbol++) {
      // The short codes around it make coding worth while.
      String value = "0".repeat(20 + symbol % 8) + symbol + "0".repeat(20);
      Http2Headers headers = new DefaultHttp2Headers(false).add("age", value);
      byte[] ours = encode(encoder(0), headers);
      assertThat(ours[1]).as("the Huffman flag").isNegative();
      assertThat(ours).isEqualTo(encodeWith(nettysEncoder(), headers));
      assertThat(decode(HexFormat.of().formatHex(ours))).isEqualTo("age=" + value);
    }
  }

  @Test
  void theStaticTableIsNettys() throws Exception {
    var theirs = new io.netty.handler.codec.http2.DefaultHttp2HeadersDecoder(false);
    for (int index = 1; index <= 61; index++) {
      byte[] block = {(byte) (0x80 | index)};
      var field =
          theirs.decodeHeaders(1, io.netty.buffer.Unpooled.wrappedBuffer(block)).iterator().next();
      assertThat(decode(HexFormat.of().formatHex(block)))
          .isEqualTo(field.getKey() + "=" + field.getValue());
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void tablesStayInStepWithNettysThroughEvictionsAndResizes(long seed) throws Exception {
    var random = new Random(seed);
    var ours = encoder(random.nextInt(40));
    var theirs = nettysEncoder();
    var theirDecoder = new io.netty.handler.codec.http2.DefaultHttp2HeadersDecoder(false, 1 << 20);
    for (int round = 0; round < 500; round++) {
      while (random.nextInt(20) == 0) {
        int size = random.nextInt(4) == 0 ? 0 : random.nextInt(4097);
        ours.maxHeaderTableSize(size);
        if (random.nextBoolean()) continue;
        theirs.maxHeaderTableSize(size);
        break;
      }
      var headers = new DefaultHttp2Headers(false);
      for (int count = 1 + random.nextInt(12); count > 0; count--) {
        int length = random.nextInt(30) == 0 ? random.nextInt(5000) : random.nextInt(3);
        headers.add(
            random.nextInt(5) == 0 ? "accept" : "x-" + random.nextInt(40),
            new String(TestStream.bytes(random.nextInt(2), length), ISO_8859_1));
      }
      var text = new StringJoiner("|");
      theirDecoder
          .decodeHeaders(1, io.netty.buffer.Unpooled.wrappedBuffer(encode(ours, headers)))
          .forEach(field -> text.add(field.getKey() + "=" + field.getValue()));
      assertThat(text.toString()).isEqualTo(RawPeer.text(headers));
      assertThat(decode(HexFormat.of().formatHex(encodeWith(theirs, headers))))
          .isEqualTo(RawPeer.text(headers));
    }
  }
}
