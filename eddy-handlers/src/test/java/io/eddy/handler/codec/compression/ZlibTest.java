package io.eddy.handler.codec.compression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZlibTest {
  private static final byte[] TEXT = "The quick brown fox. ".repeat(20_000).getBytes(UTF_8);

  private static ByteBuf direct(byte[] bytes) {
    return Unpooled.directBuffer().writeBytes(bytes);
  }

  private static byte[] drain(Supplier<ByteBuf> source) {
    var all = new ByteArrayOutputStream();
    for (ByteBuf piece; (piece = source.get()) != null; piece.release())
      all.writeBytes(ByteBufUtil.getBytes(piece));
    return all.toByteArray();
  }

  private static byte[] compress(ZlibEncoder encoder, byte[] input) {
    var channel = new EmbeddedChannel(encoder);
    channel.writeOutbound(direct(input));
    channel.finish();
    return drain(channel::readOutbound);
  }

  private static byte[] inflate(ZlibDecoder decoder, int readSize, byte[]... inputs) {
    var channel = new EmbeddedChannel(decoder);
    try {
      for (byte[] input : inputs) {
        for (int at = 0; at < input.length; at += readSize)
          channel.writeInbound(
              direct(Arrays.copyOfRange(input, at, Math.min(input.length, at + readSize))));
      }
      return drain(channel::readInbound);
    } finally {
      channel.finishAndReleaseAll();
    }
  }

  private static byte[] jdkGzip(byte[] input) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(input);
    }
    return bytes.toByteArray();
  }

  @Test
  void theJdkReadsWhatIsEncoded() throws IOException {
    var gzip = new ByteArrayInputStream(compress(new JdkZlibEncoder(ZlibWrapper.GZIP), TEXT));
    assertThat(new GZIPInputStream(gzip).readAllBytes()).isEqualTo(TEXT);
    var zlib = new ByteArrayInputStream(compress(new JdkZlibEncoder(), TEXT));
    assertThat(new InflaterInputStream(zlib).readAllBytes()).isEqualTo(TEXT);
  }

  @ParameterizedTest
  @CsvSource({"ZLIB,ZLIB", "GZIP,GZIP", "NONE,NONE", "ZLIB,ZLIB_OR_NONE", "NONE,ZLIB_OR_NONE"})
  void aStreamIsReadHoweverItIsSplit(ZlibWrapper written, ZlibWrapper read) {
    byte[] stream = compress(new JdkZlibEncoder(written), TEXT);
    for (int readSize : new int[] {1, 7, stream.length})
      assertThat(inflate(new JdkZlibDecoder(read), readSize, stream)).isEqualTo(TEXT);
  }

  @Test
  void aSecondGzipMemberIsReadOnlyIfAskedFor() throws IOException {
    byte[] member = jdkGzip(new byte[] {1});
    assertThat(inflate(new JdkZlibDecoder(true), 5, member, member)).containsExactly(1, 1);
    assertThat(inflate(new JdkZlibDecoder(false), 5, member, member)).containsExactly(1);
  }

  @Test
  void aFewStrayBytesAfterTheLastMemberAreIgnored() throws IOException {
    byte[] padded = Arrays.copyOf(jdkGzip(TEXT), jdkGzip(TEXT).length + 9);
    for (int readSize : new int[] {1, padded.length})
      assertThat(inflate(new JdkZlibDecoder(true), readSize, padded)).isEqualTo(TEXT);
  }

  @Test
  void aDamagedSecondMemberIsReportedAfterAllOfTheFirst() throws IOException {
    byte[] member = jdkGzip(TEXT);
    for (int damaged = 0; damaged < 3; damaged++) {
      byte[] second = member.clone();
      second[damaged]++;
      var channel = new EmbeddedChannel(new JdkZlibDecoder(true));
      assertThatThrownBy(() -> channel.writeInbound(Unpooled.copiedBuffer(member, second)))
          .isInstanceOf(DecompressionException.class);
      assertThat(drain(channel::readInbound)).isEqualTo(TEXT);
      channel.finishAndReleaseAll();
    }
  }

  @Test
  void aDictionaryMustMatch() {
    byte[] dictionary = "quick brown".getBytes(UTF_8);
    byte[] stream = compress(new JdkZlibEncoder(dictionary), TEXT);
    assertThat(inflate(new JdkZlibDecoder(dictionary), 3, stream)).isEqualTo(TEXT);
    assertThatThrownBy(() -> inflate(new JdkZlibDecoder(), 3, stream))
        .isInstanceOf(DecompressionException.class)
        .hasMessageContaining("dictionary");
    assertThatThrownBy(() -> inflate(new JdkZlibDecoder(new byte[1]), 3, stream))
        .hasMessageContaining("another preset dictionary");
  }

  @Test
  void aWrongChecksumIsReported() throws IOException {
    byte[] stream = jdkGzip(TEXT);
    stream[stream.length - 6]++;
    assertThatThrownBy(() -> inflate(new JdkZlibDecoder(ZlibWrapper.GZIP), 100, stream))
        .isInstanceOf(DecompressionException.class)
        .hasMessageContaining("checksum");
  }

  @Test
  void maxAllocationIsExact() {
    byte[] stream = compress(new JdkZlibEncoder(), TEXT);
    assertThat(inflate(new JdkZlibDecoder(TEXT.length), stream.length, stream)).isEqualTo(TEXT);
    assertThatThrownBy(() -> inflate(new JdkZlibDecoder(TEXT.length - 1), stream.length, stream))
        .isInstanceOf(DecompressionException.class)
        .hasMessageContaining("maxAllocation");
  }

  @Test
  void byDefaultEachPieceGoesOnBeforeTheNextIsMade() {
    List<Integer> sizes = new ArrayList<>();
    var channel =
        new EmbeddedChannel(
            new JdkZlibDecoder(),
            new SimpleChannelInboundHandler<ByteBuf>() {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, ByteBuf piece) {
                sizes.add(piece.readableBytes());
                if (sizes.size() == 2) ctx.close();
              }
            });
    channel.writeInbound(direct(compress(new JdkZlibEncoder(), new byte[8 << 20])));
    assertThat(sizes).containsExactly(64 << 10, 64 << 10);
  }

  @Test
  void endingTheStreamLeavesTheChannelOpenForPlainBytes() {
    var encoder = new JdkZlibEncoder();
    var channel = new EmbeddedChannel(encoder);
    channel.writeOutbound(direct(TEXT));
    assertThat(encoder.close().isSuccess()).isTrue();
    assertThat(inflate(new JdkZlibDecoder(), 99, drain(channel::readOutbound))).isEqualTo(TEXT);
    channel.writeOutbound(direct(new byte[] {7}));
    assertThat(drain(channel::readOutbound)).containsExactly(7);
    assertThat(channel.finish()).isFalse();
  }

  @Test
  void aSmallWindowIsDeclaredAndNothingRefersPastIt() throws IOException {
    byte[] noise = new byte[600];
    new Random(1).nextBytes(noise);
    byte[] twice = Unpooled.copiedBuffer(noise, noise).array();
    byte[] narrow = compress(ZlibCodecFactory.newZlibEncoder(ZlibWrapper.ZLIB, 6, 9, 8), twice);
    assertThat(narrow[0]).isEqualTo((byte) 0x18);
    assertThat(narrow.length).isGreaterThan(twice.length);
    assertThat(compress(new JdkZlibEncoder(), twice).length).isLessThan(700);
    assertThat(new InflaterInputStream(new ByteArrayInputStream(narrow)).readAllBytes())
        .isEqualTo(twice);
  }

  @Test
  void brotliAndZstdSayWhyTheyAreAbsent() {
    assertThat(Brotli.isAvailable() || Zstd.isAvailable()).isFalse();
    assertThatThrownBy(Brotli::ensureAvailability).hasMessageContaining("brotli4j");
    assertThat(Zstd.cause()).isInstanceOf(ClassNotFoundException.class);
  }
}
