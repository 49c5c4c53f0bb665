package io.eddy.handler.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.util.ByteProcessor;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayingDecoderTest {
  private enum Part {
    NAME,
    BODY,
    END
  }

  /** A name up to a colon, a length, and a body. The last part takes no bytes. */
  private static final class Records extends ReplayingDecoder<Part> {
    String name;

    Records() {
      super(Part.NAME);
    }

    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
      if (state() == Part.END) {
        out.add("next");
        state(Part.NAME);
        return;
      }
      if (state() == Part.NAME) {
        name = in.readString(in.bytesBefore((byte) ':'), UTF_8);
        in.skipBytes(1);
        checkpoint(Part.BODY);
      }
      int length = in.getShort(in.readerIndex());
      // This would lose the length, if it could happen while input may still come.
      if (in.skipBytes(2).readableBytes() < length) return;
      out.add(name + '=' + in.readString(length, UTF_8));
      checkpoint(Part.END);
    }
  }

  private static EmbeddedChannel decoding(
      BiFunction<ReplayingDecoder<Void>, ByteBuf, Object> read) {
    return new EmbeddedChannel(
        new ReplayingDecoder<Void>() {
          @Override
          protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
            out.add(read.apply(this, in));
          }
        });
  }

  private static ByteBuf bytes(String text) {
    return ByteBufAllocator.DEFAULT.buffer(256).writeBytes(text.getBytes(ISO_8859_1));
  }

  @Test
  void everySplitGivesTheSameMessagesAndAnUnfinishedOneIsDropped() {
    String input = "one:\0\3abc" + "two:\0\0" + "cut:\0\5ab";
    for (int step = 1; step <= input.length(); step++) {
      var channel = new EmbeddedChannel(new Records());
      for (int i = 0; i < input.length(); i += step)
        channel.writeInbound(bytes(input.substring(i, Math.min(input.length(), i + step))));
      channel.finish();
      assertThat(channel.inboundMessages()).containsExactly("one=abc", "next", "two=", "next");
    }
  }

  @Test
  void removalHandsOnWhatFollowsTheCheckpoint() {
    var channel = new EmbeddedChannel(new Records());
    channel.writeInbound(bytes("one:\0\3a"));
    channel.pipeline().remove(Records.class);
    ByteBuf rest = channel.readInbound();
    assertThat(rest.toString(ISO_8859_1)).isEqualTo("\0\3a");
    rest.release();
  }

  @Test
  void overrunningASliceIsAnErrorAndNoReasonToWait() {
    var channel = decoding((_, in) -> in.readSlice(2).readInt());
    assertThatThrownBy(() -> channel.writeInbound(bytes("ab")))
        .hasCauseInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void readingUpToTheEndIsRefused() {
    var channel = decoding((_, in) -> in.toString(UTF_8));
    assertThatThrownBy(() -> channel.writeInbound(bytes("ab")))
        .hasMessageContaining("actualReadableBytes()");
    channel.pipeline().removeFirst();
    channel.finishAndReleaseAll();
  }

  @Test
  void theInternalBufferKeepsInStep() {
    var channel =
        decoding((decoder, in) -> {
          in.skipBytes(1);
          decoder.internalBuffer().skipBytes(1);
          int left = decoder.actualReadableBytes();
          return in.readString(left, UTF_8);
        });
    channel.writeInbound(bytes("abcd"));
    channel.finish();
    assertThat(channel.inboundMessages()).containsExactly("cd");
  }

  @Test
  void aNewStateBeforeAShortageIsNoProgress() {
    var calls = new AtomicInteger();
    var channel =
        new EmbeddedChannel(
            new ReplayingDecoder<Object>() {
              @Override
              protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
                assertThat(calls.incrementAndGet()).isLessThan(10);
                checkpoint(new Object());
                out.add(in.readInt());
              }
            });
    assertThat(channel.writeInbound(Unpooled.copiedBuffer("a", UTF_8))).isFalse();
    assertThat(calls).hasValue(1);
  }

  /** A digit, and that many letters. The message includes the digit, which it reads twice. */
  private static final class Rereader extends ReplayingDecoder<Integer> {
    Rereader() {
      super(0);
    }

    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
      if (state() == 0) {
        checkpoint(in.markReaderIndex().readByte() - '0' + 1);
      } else {
        out.add(in.resetReaderIndex().readString(state(), UTF_8));
        checkpoint(0);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMarkOutlivesACheckpointAtEverySplit(boolean ownCumulator) {
    String input = "3abc2de1f".repeat(200);
    for (int step : new int[] {1, 2, 3, 4, 5, 7, 300, 1400, input.length()}) {
      var decoder = new Rereader();
      if (ownCumulator)
        decoder.setCumulator((alloc, held, read) -> {
          ByteBuf both = alloc.buffer().writeBytes(held).writeBytes(read);
          held.release();
          read.release();
          return both;
        });
      var channel = new EmbeddedChannel(decoder);
      for (int i = 0; i < input.length(); i += step)
        channel.writeInbound(bytes(input.substring(i, Math.min(input.length(), i + step))));
      channel.finish();
      assertThat(channel.inboundMessages())
          .containsExactlyElementsOf(List.of(input.split("(?=\\d)")));
    }
  }

  @Test
  void markedBytesAreNotHandedOnAgain() {
    var channel = new EmbeddedChannel(new Rereader());
    channel.writeInbound(bytes("3"), bytes("a"));
    channel.pipeline().removeFirst();
    ByteBuf rest = channel.readInbound();
    assertThat(rest.toString(ISO_8859_1)).isEqualTo("a");
    rest.release();
  }

  @Test
  void markedBytesMayBeDiscardedBetweenCalls() {
    var decoder = new Rereader();
    var channel = new EmbeddedChannel(decoder);
    channel.writeInbound(bytes("2ab"));
    decoder.internalBuffer().clear();
    channel.writeInbound(bytes("1c"));
    channel.finish();
    assertThat(channel.inboundMessages()).containsExactly("2ab", "1c");
  }

  @Test
  void aMarkKeepsAtMost64KiB() {
    Supplier<EmbeddedChannel> marked =
        () -> {
          var channel =
              decoding((_, in) ->
                  switch (in.getByte(in.readerIndex())) {
                    case 'm' -> in.markReaderIndex().readByte();
                    case 'r' -> {
                      int end = in.readerIndex() + 1;
                      byte first = in.resetReaderIndex().readByte();
                      in.readerIndex(end);
                      yield (char) first;
                    }
                    default -> in.readByte();
                  });
          channel.writeInbound(bytes("m"), bytes("-".repeat((64 << 10) - 1)));
          return channel;
        };
    EmbeddedChannel within = marked.get();
    within.writeInbound(bytes("r"));
    within.finish();
    assertThat(within.inboundMessages()).last().isEqualTo('m');

    EmbeddedChannel beyond = marked.get();
    assertThatThrownBy(() -> beyond.writeInbound(bytes("-r"))).hasMessageContaining("64 KiB");
    beyond.pipeline().removeFirst();
    beyond.finishAndReleaseAll();
  }

  @Test
  void aBoundedSearchNeedsOnlyTheBytesUpToItsMatch() {
    List<ToIntFunction<ByteBuf>> searches =
        List.of(
            in -> in.bytesBefore(80, (byte) '\n'),
            in -> in.bytesBefore(0, 80, (byte) '\n'),
            in -> in.indexOf(0, 80, (byte) '\n'),
            in -> in.forEachByte(0, 80, ByteProcessor.FIND_LF));
    for (ToIntFunction<ByteBuf> search : searches) {
      EmbeddedChannel channel =
          decoding((_, in) -> in.readString(search.applyAsInt(in) + 1, UTF_8));
      assertThat(channel.writeInbound(Unpooled.copiedBuffer("PI", UTF_8))).isFalse();
      channel.writeInbound(Unpooled.copiedBuffer("NG\n", UTF_8));
      assertThat(channel.inboundMessages()).containsExactly("PING\n");
    }
  }

  @Test
  void readingAllThereIsWaitsForTheEndOfInput() {
    var sink = new Sink();
    var channel =
        new EmbeddedChannel(
            new ReplayingDecoder<Void>() {
              @Override
              protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
                out.add(in.readBytes(in.readableBytes()));
              }
            },
            sink);
    channel.writeInbound(Sink.pooled("ab"), Sink.pooled("cd"));
    assertThat(sink.size()).isZero();
    channel.finish();
    assertThat(sink.drain()).containsExactly("abcd");
  }
}
