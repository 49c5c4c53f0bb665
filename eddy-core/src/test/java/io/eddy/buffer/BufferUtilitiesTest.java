package io.eddy.buffer;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.testkit.TestStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BufferUtilitiesTest {
  @Test
  void textRoundTripsAndIsMeasured() {
    String text = "aé€😀";
    ByteBuf buffer = ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, text);
    assertThat(buffer.toString(UTF_8)).isEqualTo(text);
    assertThat(buffer.readableBytes()).isEqualTo(10).isEqualTo(ByteBufUtil.utf8Bytes(text));
    assertThat(ByteBufUtil.isText(buffer, UTF_8)).isTrue();
    assertThat(ByteBufUtil.isText(buffer.slice(0, 9), UTF_8)).isFalse();
    buffer.release();
  }

  @Test
  void dumpsShowHexAndOnlyPrintableText() {
    ByteBuf buffer = Unpooled.copiedBuffer("hello world, this is\n", UTF_8);
    assertThat(ByteBufUtil.decodeHexDump(ByteBufUtil.hexDump(buffer)))
        .isEqualTo(ByteBufUtil.getBytes(buffer));
    assertThat(ByteBufUtil.prettyHexDump(buffer).lines())
        .hasSize(6)
        .contains(
            "|00000000| 68 65 6c 6c 6f 20 77 6f 72 6c 64 2c 20 74 68 69 |hello world, thi|",
            "|00000010| 73 20 69 73 0a                                  |s is.           |");
  }

  @Test
  void wrappingSharesAndCopyingDoesNot() {
    byte[] array = {1, 2, 3};
    ByteBuf wrapped = Unpooled.wrappedBuffer(array, 1, 2);
    ByteBuf copied = Unpooled.copiedBuffer(array);
    array[1] = 9;
    assertThat(wrapped.array()[wrapped.arrayOffset()])
        .isEqualTo(wrapped.getByte(0))
        .isEqualTo((byte) 9);
    assertThat(copied.getByte(1)).isEqualTo((byte) 2);
    assertThat(Unpooled.EMPTY_BUFFER.retainedSlice().release() || Unpooled.EMPTY_BUFFER.release())
        .isFalse();
  }

  @Test
  void ensureWritableReportsWhatItDid() {
    assertThat(
            List.of(
                Unpooled.buffer(4, 6).ensureWritable(2, true),
                Unpooled.buffer(4, 6).ensureWritable(8, false),
                Unpooled.buffer(4).ensureWritable(8, false),
                Unpooled.buffer(4, 6).ensureWritable(8, true)))
        .containsExactly(0, 1, 2, 3);
  }

  @Test
  void streamsReadWhatTheyWrote() throws IOException {
    ByteBuf buffer = Unpooled.buffer(1);
    try (var out = new ByteBufOutputStream(buffer)) {
      out.writeUTF("é");
      out.writeLong(-2);
      out.writeBytes("one\r\ntwo");
    }
    try (var in = new ByteBufInputStream(buffer, true)) {
      assertThat(List.of(in.readUTF(), in.readLong(), in.readLine(), in.readLine(), in.read()))
          .containsExactly("é", -2L, "one", "two", -1);
      assertThatThrownBy(in::readInt).isInstanceOf(EOFException.class);
    }
    assertThat(buffer.refCnt()).isZero();
  }

  @Test
  void filesAreWrittenAndReadAtPositions(@TempDir Path folder) throws IOException {
    ByteBuf source = Unpooled.wrappedBuffer(TestStream.buffer(0, 30), TestStream.buffer(30, 70));
    ByteBuf target = Unpooled.buffer(1);
    try (var file =
        FileChannel.open(
            folder.resolve("file"),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE)) {
      assertThat(source.readBytes(file, 5, 100)).isEqualTo(100);
      assertThat(target.writeBytes(file, 5, 500)).isEqualTo(100);
      assertThat(target.writeBytes(file, 105, 1)).isEqualTo(-1);
    }
    assertThat(ByteBufUtil.getBytes(target)).isEqualTo(TestStream.bytes(0, 100));
    source.release();
  }

  @Test
  void asciiTakesOneByteForEachCharacterOfASurrogatePair() {
    ByteBuf buffer = ByteBufUtil.writeAscii(UnpooledByteBufAllocator.DEFAULT, "a😀");
    assertThat(ByteBufUtil.writeAscii(buffer, "😀b")).isEqualTo(3);
    assertThat(buffer.toString(US_ASCII)).isEqualTo("a????b");
  }

  @Test
  void aStreamIsReadThroughNoMoreMemoryThanItCanFill() throws IOException {
    List<Integer> asked = new ArrayList<>();
    var in =
        new ByteArrayInputStream(new byte[200_000]) {
          @Override
          public int read(byte[] target) throws IOException {
            asked.add(target.length);
            return super.read(target);
          }
        };
    ByteBuf buffer = Unpooled.buffer();
    assertThat(buffer.writeBytes(in, 1 << 20)).isEqualTo(200_000);
    assertThat(buffer.writeBytes(in, 1 << 20)).isEqualTo(-1);
    assertThat(asked).containsExactly(200_000, 64 << 10);
  }

  @Test
  void aComponentShowsOnlyTheBytesThatItContributes() {
    ByteBuf part = Unpooled.wrappedBuffer(new byte[] {1, 2, 3}).skipBytes(1);
    ByteBuf view = Unpooled.compositeBuffer().addComponent(true, part).internalComponent(0);
    assertThat(view.readerIndex()).isZero();
    assertThat(ByteBufUtil.getBytes(view)).containsExactly(2, 3);
  }

  @Test
  void onlyACompositeAndItsViewsAreNotContiguous() {
    ByteBuf flat = Unpooled.wrappedBuffer(new byte[4]);
    assertThat(flat.slice(1, 2).isContiguous()).isTrue();
    ByteBuf joined = Unpooled.wrappedBuffer(flat, Unpooled.wrappedBuffer(new byte[4]));
    assertThat(joined.isContiguous()).isFalse();
    assertThat(joined.slice(2, 4).isContiguous()).isFalse();
    joined.release();
  }

  @Test
  void anArrayIsSharedOnlyIfItIsExactlyTheRange() {
    byte[] array = {1, 2, 3};
    ByteBuf buffer = Unpooled.wrappedBuffer(array);
    assertThat(ByteBufUtil.getBytes(buffer, 0, 3, false)).isSameAs(array);
    assertThat(ByteBufUtil.getBytes(buffer, 0, 3, true)).isNotSameAs(array).isEqualTo(array);
    assertThat(ByteBufUtil.getBytes(buffer.slice(1, 2), 0, 2, false)).containsExactly(2, 3);
  }

  @Test
  void anAllocatorsHookMakesItsBuffersOnlyForBytesThatAreThere() {
    List<Integer> sizes = new ArrayList<>();
    var allocator =
        new AbstractByteBufAllocator() {
          @Override
          protected ByteBuf newHeapBuffer(int initialCapacity, int maxCapacity) {
            sizes.add(initialCapacity);
            return Unpooled.buffer(initialCapacity, maxCapacity);
          }
        };
    ByteBuf source = Unpooled.copyShort(1, 2);
    assertThatThrownBy(() -> ByteBufUtil.readBytes(allocator, source, 5))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(ByteBufUtil.hexDump(ByteBufUtil.readBytes(allocator, source, 3)))
        .isEqualTo("000100");
    assertThat(sizes).containsExactly(3);
  }

  @Test
  void anAdoptedArrayCanGrow() {
    assertThat(BufferInternals.adopt(new byte[] {1}).writeByte(2).readShort())
        .isEqualTo((short) 0x0102);
  }
}
