package io.eddy.handler.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.bytes.ByteArrayDecoder;
import io.eddy.handler.codec.bytes.ByteArrayEncoder;
import io.eddy.handler.codec.string.LineEncoder;
import io.eddy.handler.codec.string.LineSeparator;
import io.eddy.handler.codec.string.StringDecoder;
import io.eddy.handler.codec.string.StringEncoder;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MessageCodecsTest {
  @Test
  void textSurvivesASplitInsideACharacter() {
    var channel =
        new EmbeddedChannel(
            new LineBasedFrameDecoder(80),
            new StringDecoder(UTF_8),
            new LineEncoder(LineSeparator.WINDOWS));
    channel.writeOutbound("größe €");
    for (char each : Sink.text(channel.readOutbound()).toCharArray())
      channel.writeInbound(Sink.pooled(String.valueOf(each)));
    assertThat(channel.inboundMessages()).containsExactly("größe €");
  }

  @Test
  void eachCodecTakesOnlyItsOwnType() {
    var channel =
        new EmbeddedChannel(
            new ByteArrayDecoder(), new ByteArrayEncoder(), new StringEncoder(UTF_8));
    channel.writeOutbound(new byte[] {'a'}, "b", "", 7);
    assertThat(channel.outboundMessages().stream().map(Sink::text))
        .containsExactly("a", "b", "", "7");
    channel.writeInbound(Sink.pooled("a"), 7);
    assertThat(channel.inboundMessages()).containsExactly(new byte[] {'a'}, 7);
  }

  @Test
  void byteCodecWorksBothWays() {
    var channel =
        new EmbeddedChannel(
            new ByteToMessageCodec<Integer>() {
              @Override
              protected void encode(ChannelHandlerContext ctx, Integer number, ByteBuf out) {
                out.writeInt(100 / number);
              }

              @Override
              protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
                if (in.isReadable(4)) out.add(in.readInt());
              }
            });
    assertThatThrownBy(() -> channel.writeOutbound(0))
        .isInstanceOf(EncoderException.class)
        .hasCauseInstanceOf(ArithmeticException.class);
    channel.writeOutbound(4, "other");
    channel.writeInbound(channel.readOutbound(), channel.readOutbound(), Sink.pooled("x"));
    assertThat(channel.inboundMessages()).containsExactly(25, "other");
    channel.finish();
  }

  @Test
  void messageCodecWritesAllOfAMessageOrNothing() {
    var channel =
        new EmbeddedChannel(
            new MessageToMessageCodec<Integer, String>() {
              @Override
              protected void encode(ChannelHandlerContext ctx, String text, List<Object> out) {
                for (int i = 0; i < text.length(); i++) {
                  char each = text.charAt(i);
                  if (each == '!') throw new IllegalArgumentException();
                  out.add(Sink.pooled(String.valueOf(each)));
                }
              }

              @Override
              protected void decode(ChannelHandlerContext ctx, Integer number, List<Object> out) {
                out.addAll(List.of(number, -number));
              }
            });
    assertThatThrownBy(() -> channel.writeOutbound("ab!")).isInstanceOf(EncoderException.class);
    assertThatThrownBy(() -> channel.writeOutbound("")).hasMessageContaining("at least one");
    channel.writeOutbound("cd");
    assertThat(channel.outboundMessages().stream().map(Sink::text)).containsExactly("c", "d");
    channel.writeInbound(3, "other");
    assertThat(channel.inboundMessages()).containsExactly(3, -3, "other");
  }

  @Test
  void failedHeaderFailsTheWriteAndHoldsBackTheBody() {
    var refusal = new IOException();
    for (var prepender : List.of(new LengthFieldPrepender(2), new LengthFieldPrepender(2) {})) {
      var writes = new AtomicInteger();
      var channel =
          new EmbeddedChannel(
              new ChannelOutboundHandlerAdapter() {
                @Override
                public void write(
                    ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                  writes.incrementAndGet();
                  promise.setFailure(refusal);
                }
              },
              prepender);
      assertThat(channel.writeAndFlush(Sink.pooled("abc")).cause()).isSameAs(refusal);
      assertThat(writes).hasValue(1);
    }
  }

  @Test
  void resultsAreExactlyOneOfThreeKinds() {
    assertThat(
            List.of(
                DecoderResult.UNFINISHED,
                DecoderResult.SUCCESS,
                DecoderResult.failure(new IOException())))
        .extracting(each -> List.of(each.isFinished(), each.isSuccess(), each.isFailure()))
        .containsExactly(
            List.of(false, false, false), List.of(true, true, false), List.of(true, false, true));
  }

  @Test
  void wholeMessagesStillFollowOneThatFailed() {
    var refusal = new IOException();
    var channel =
        new EmbeddedChannel(
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                if (message.equals("a")) promise.setFailure(refusal);
                else ctx.write(message, promise);
              }
            },
            new MessageToMessageEncoder<String>() {
              @Override
              protected void encode(ChannelHandlerContext ctx, String text, List<Object> out) {
                text.chars().forEach(each -> out.add(Character.toString(each)));
              }
            });
    assertThat(channel.writeAndFlush("abc").cause()).isSameAs(refusal);
    assertThat(channel.outboundMessages()).containsExactly("b", "c");
  }

  @Test
  void aBufferThatIsGivenAgainIsReadOnce() {
    for (int capacity : new int[] {16, 8192}) { // A decoder copies a few bytes out of a large one.
      var sink = new Sink();
      var channel = new EmbeddedChannel(new FixedLengthFrameDecoder(4), sink);
      ByteBuf reused = Unpooled.buffer(capacity);
      channel.writeInbound(reused.writeBytes("ab".getBytes(UTF_8)).retain());
      channel.writeInbound(reused.writeBytes("cd".getBytes(UTF_8)));
      channel.finish();
      assertThat(sink.drain()).containsExactly("abcd");
      assertThat(reused.refCnt()).isZero();
    }
  }
}
