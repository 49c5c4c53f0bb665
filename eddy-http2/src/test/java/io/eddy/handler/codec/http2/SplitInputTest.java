package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.RawPeer.POST;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.TestStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded conversations, whole and broken, cut at every point. */
class SplitInputTest {
  private static byte[] conversation(Random random, List<List<String>> expected) {
    var out = new ByteArrayOutputStream();
    for (int id = 1; id < 8; id += 2) {
      String fields = POST + "|x=" + random.nextInt();
      byte[] block = RawPeer.block(fields);
      int cut = random.nextInt(block.length);
      out.writeBytes(padded(random, RawPeer.HEADERS, 0, id, Arrays.copyOf(block, cut)));
      out.writeBytes(
          RawPeer.frame(
              RawPeer.CONTINUATION,
              RawPeer.END_HEADERS,
              id,
              Arrays.copyOfRange(block, cut, block.length)));
      out.writeBytes(
          RawPeer.frame(RawPeer.WINDOW_UPDATE, 0, id, RawPeer.ints(1 + random.nextInt(1000))));
      int first = random.nextInt(30);
      int second = random.nextInt(30);
      out.writeBytes(padded(random, RawPeer.DATA, 0, id, TestStream.bytes(0, first)));
      out.writeBytes(
          RawPeer.frame(
              0x20 + random.nextInt(100), random.nextInt(256), 0, new byte[random.nextInt(5)]));
      out.writeBytes(
          padded(random, RawPeer.DATA, RawPeer.END_STREAM, id, TestStream.bytes(first, second)));
      out.writeBytes(RawPeer.frame(RawPeer.RESET, 0, id, RawPeer.ints(8)));
      expected.add(List.of(fields, "end after " + (first + second), "reset CANCEL", "closed"));
    }
    out.writeBytes(RawPeer.frame(RawPeer.PING, 0, 0, RawPeer.ints(0, 5)));
    expected.add(List.of("SETTINGS", "ping 5", "closed"));
    return out.toByteArray();
  }

  private static byte[] padded(Random random, int type, int flags, int id, byte[] content) {
    if (random.nextBoolean()) return RawPeer.frame(type, flags, id, content);
    int padding = random.nextInt(6);
    byte[] payload =
        ByteBuffer.allocate(1 + content.length + padding).put((byte) padding).put(content).array();
    return RawPeer.frame(type, flags | RawPeer.PADDED, id, payload);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everySplitPointGivesTheSameFrames(long seed) {
    List<List<String>> expected = new ArrayList<>();
    byte[] input = conversation(new Random(seed), expected);
    assertThat(DecoderFuzzTest.read(true, input, () -> 1)).isEqualTo(expected);
    for (int cut = 1; cut <= input.length; cut++) {
      var sizes = IntStream.of(cut, input.length).iterator();
      assertThat(DecoderFuzzTest.read(true, input, sizes::nextInt))
          .as("cut at %d", cut)
          .isEqualTo(expected);
    }
  }

  @Test
  void damagedInputIsJudgedTheSameHoweverItIsSplit() {
    var random = new Random(1);
    for (int round = 0; round < 1500; round++) {
      byte[] input = conversation(random, new ArrayList<>());
      for (int count = 1 + random.nextInt(3); count > 0; count--)
        input[random.nextInt(input.length)] ^= (byte) (1 << random.nextInt(8));
      DecoderFuzzTest.checkFrames(
          ByteBuffer.allocate(2 + input.length).put((byte) 0).put((byte) round).put(input).array());
    }
  }
}
