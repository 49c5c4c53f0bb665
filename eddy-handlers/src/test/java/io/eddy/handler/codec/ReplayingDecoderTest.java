package io.eddy.handler.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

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
}
