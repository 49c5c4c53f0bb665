package io.eddy.handler.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.DefaultByteBufHolder;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.testkit.TestStream;
import org.junit.jupiter.api.Test;

class MessageAggregatorTest {
  /** An integer announces a length, and an empty piece ends the message. */
  private static final class Joiner
      extends MessageAggregator<Object, Object, ByteBufHolder, ByteBufHolder> {
    Joiner() {
      super(10);
    }

    @Override
    protected boolean isStartMessage(Object message) {
      return message instanceof Integer;
    }

    @Override
    protected boolean isContentMessage(Object message) {
      return message instanceof ByteBufHolder;
    }

    @Override
    protected boolean isLastContentMessage(ByteBufHolder piece) {
      return !piece.content().isReadable();
    }

    @Override
    protected boolean isAggregated(Object message) {
      return false;
    }

    @Override
    protected boolean isContentLengthInvalid(Object start, int limit) {
      return (int) start > limit;
    }

    @Override
    protected Object newContinueResponse(Object start, int limit, ChannelPipeline pipeline) {
      return (int) start < 0 ? "go on" : null;
    }

    @Override
    protected boolean closeAfterContinueResponse(Object response) {
      return false;
    }

    @Override
    protected boolean ignoreContentAfterContinueResponse(Object response) {
      return false;
    }

    @Override
    protected ByteBufHolder beginAggregation(Object start, ByteBuf content) {
      return new DefaultByteBufHolder(content);
    }
  }

  private final EmbeddedChannel channel = new EmbeddedChannel(new Joiner());

  private static ByteBufHolder piece(int position, int length) {
    return new DefaultByteBufHolder(TestStream.buffer(position, length));
  }

  private void joinsAMessageAtTheLimit() {
    channel.writeInbound(-1, piece(0, 3), piece(3, 7), piece(0, 0));
    assertThat(channel.<String>readOutbound()).isEqualTo("go on");
    ByteBufHolder whole = channel.readInbound();
    assertThat(ByteBufUtil.getBytes(whole.content())).isEqualTo(TestStream.bytes(0, 10));
    whole.release();
    assertThat(channel.finish()).isFalse();
  }

  @Test
  void aMessageThatGrowsTooLongIsDroppedAndTheNextIsRead() {
    assertThatThrownBy(
            () -> channel.writeInbound(0, piece(0, 6), piece(6, 5), piece(11, 1), piece(0, 0)))
        .isInstanceOf(TooLongFrameException.class);
    joinsAMessageAtTheLimit();
  }

  @Test
  void aMessageThatAnnouncesTooMuchIsRefusedAtOnce() {
    assertThatThrownBy(() -> channel.writeInbound(11)).isInstanceOf(TooLongFrameException.class);
    channel.writeInbound(piece(0, 1), piece(0, 0));
    joinsAMessageAtTheLimit();
  }

  @Test
  void aSecondStartDropsBothMessages() {
    assertThatThrownBy(() -> channel.writeInbound(0, piece(0, 1), 0, piece(0, 1), piece(0, 0)))
        .hasCauseInstanceOf(MessageAggregationException.class);
    joinsAMessageAtTheLimit();
  }

  @Test
  void anUnfinishedMessageIsFreedAndReportedByAClose() {
    channel.writeInbound(0, piece(0, 3));
    assertThatThrownBy(channel::finish).isInstanceOf(PrematureChannelClosureException.class);
  }
}
