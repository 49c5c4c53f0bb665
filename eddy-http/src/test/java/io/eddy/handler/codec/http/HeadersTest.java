package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.util.AsciiString;
import io.eddy.util.internal.Ascii;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Holds the word-wise searches and the compact headers to plain models of them. */
class HeadersTest {
  private static final List<String> NAMES =
      List.of(
          "a", "A", "x-b3", "Accept", "bccepT", "x_long-name^1", "X_Long-Name^1", "x_long-name~1");

  @Test
  void searchesStopAtTheSameBytesAsALoop() {
    for (int place = 0; place < 17; place++) {
      for (int value = 0; value < 256; value++) {
        for (char filler : "aZ-~".toCharArray()) {
          byte[] bytes = new byte[20 + Words.PADDING];
          Arrays.fill(bytes, 0, 20, (byte) filler);
          bytes[place] = (byte) value;
          assertThat(Words.tokenEnd(bytes, 0)).isEqualTo(Ascii.isToken(bytes[place]) ? 20 : place);
          assertThat(Words.nextBelow(' ', bytes, 0))
              .isEqualTo(value < ' ' || value == 0x7f ? place : 20);
          assertThat(Words.nextBelow('!', bytes, 0))
              .isEqualTo(value <= ' ' || value == 0x7f ? place : 20);
        }
      }
    }
  }

  @Test
  void onlyTheCaseOfLettersIsIgnored() {
    byte[] found = new byte[19];
    byte[] wanted = new byte[19];
    for (int pair = 0; pair < 1 << 16; pair++) {
      int place = pair % found.length;
      found[place] = (byte) pair;
      wanted[place] = (byte) (pair >> 8);
      var text = new AsciiString(wanted);
      boolean same = text.contentEqualsIgnoreCase(new AsciiString(found));
      assertThat(Words.spell(found, 0, text)).isEqualTo(same);
      assertThat(Words.spell(found, 0, text.toString())).isEqualTo(same);
      found[place] = wanted[place] = 0;
    }
  }

  @Test
  void receivedAndAddedFieldsActAsOneList() {
    var random = new Random(1);
    var channel = new EmbeddedChannel(new HttpRequestDecoder());
    for (int round = 0; round < 300; round++) {
      List<Map.Entry<String, String>> model = new ArrayList<>();
      var head = new StringBuilder("GET / HTTP/1.1|");
      for (int i = random.nextInt(12); i > 0; i--) {
        var field = Map.entry(anyName(random), random.nextBoolean() ? "" : "u ,\tv");
        model.add(field);
        head.append(field.getKey() + ":" + " \t".repeat(i % 2) + field.getValue() + " |");
      }
      channel.writeInbound(Wire.bytes(head + "|"));
      HttpHeaders headers = channel.<HttpRequest>readInbound().headers();
      channel.releaseInbound();
      for (int step = 0; step < 12; step++) {
        HttpHeaders copy = headers.copy();
        var before = List.copyOf(model);
        change(headers, model, random);
        assertSame(headers, model, anyName(random));
        assertSame(copy, before, anyName(random));
      }
    }
    assertThat(channel.finish()).isFalse();
  }

  private static String anyName(Random random) {
    return NAMES.get(random.nextInt(NAMES.size()));
  }

  private static void change(
      HttpHeaders headers, List<Map.Entry<String, String>> model, Random random) {
    String name = anyName(random);
    CharSequence key = random.nextBoolean() ? name : new AsciiString(name);
    Object value = List.of("v", new AsciiString("w,v"), 120, -3).get(random.nextInt(4));
    int action = random.nextInt(5);
    if (action < 2) model.removeIf(field -> field.getKey().equalsIgnoreCase(name));
    if (action > 0) model.add(Map.entry(name, value.toString()));
    switch (action) {
      case 0 -> headers.remove(key);
      case 1 -> headers.set(key, value);
      default -> headers.add(key, value);
    }
  }

  private static void assertSame(
      HttpHeaders headers, List<Map.Entry<String, String>> model, String name) {
    List<String> values =
        model.stream()
            .filter(field -> field.getKey().equalsIgnoreCase(name))
            .map(Map.Entry::getValue)
            .toList();
    boolean listed = values.stream().anyMatch(value -> value.endsWith("v"));
    assertThat(headers.entries()).isEqualTo(model);
    assertThat(headers.getAll(name)).isEqualTo(values);
    assertThat(headers.getAll(new AsciiString(name))).isEqualTo(values);
    assertThat(headers.containsValue(name, "V", true)).isEqualTo(listed);
    assertThat(headers.containsValue(name, "v", false)).isEqualTo(listed);
    assertThat(headers.containsValue(name, "V", false)).isFalse();
  }

  @Test
  void numbersAndLongHeadsAreWrittenWhole() {
    var channel = new EmbeddedChannel(new HttpResponseEncoder());
    var response = new DefaultFullHttpResponse(HTTP_1_0, HttpResponseStatus.NOT_FOUND);
    String text = "x".repeat(20_000);
    response.headers().add("n", List.of(0, 10, Integer.MAX_VALUE, -7)).add("t", text);
    channel.writeOutbound(response, Wire.ok(Wire.bytes("b")));
    assertThat(Wire.sent(channel))
        .isEqualTo(
            "HTTP/1.0 404 Not Found|n: 0|n: 10|n: 2147483647|n: -7|t: "
                + text
                + "||HTTP/1.1 200 OK|content-length: 1||b");
  }

  @Test
  void aMessageMayBeWrittenWhileAnotherIsBeingBuilt() {
    var inner = new EmbeddedChannel(new HttpResponseEncoder());
    var outer = new EmbeddedChannel(new HttpResponseEncoder());
    var head = new DefaultHttpResponse(HTTP_1_1, HttpResponseStatus.OK);
    HttpUtil.setTransferEncodingChunked(head, true);
    outer.writeOutbound(
        head,
        new DefaultLastHttpContent(Wire.bytes("a")) {
          @Override
          public HttpHeaders trailingHeaders() {
            inner.writeOutbound(Wire.ok(Wire.bytes("b")));
            return super.trailingHeaders();
          }
        });
    assertThat(Wire.sent(outer)).isEqualTo("HTTP/1.1 200 OK|transfer-encoding: chunked||1|a|0||");
    assertThat(Wire.sent(inner)).isEqualTo("HTTP/1.1 200 OK|content-length: 1||b");
  }

  @Test
  void aSubclassSeesEveryMessageThatItEncodes() {
    var channel =
        new EmbeddedChannel(
            new HttpResponseEncoder() {
              @Override
              protected void encode(ChannelHandlerContext ctx, Object message, List<Object> out)
                  throws Exception {
                super.encode(ctx, message, out);
                out.add(Wire.bytes("!"));
              }
            });
    channel.writeOutbound(Wire.ok(Unpooled.EMPTY_BUFFER));
    assertThat(Wire.sent(channel)).isEqualTo("HTTP/1.1 200 OK|content-length: 0||!");
  }
}
