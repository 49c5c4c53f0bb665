package io.eddy.channel;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.Unpooled;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Recorder;
import io.eddy.util.concurrent.Future;
import java.nio.channels.ClosedChannelException;
import org.junit.jupiter.api.Test;

/** When an embedded channel runs its tasks and timers. */
class EmbeddedChannelTest {
  private final EmbeddedChannel channel = new EmbeddedChannel();

  @Test
  void writeOutboundFlushesWhatAHandlerPassesOnFromATask() {
    channel
        .pipeline()
        .addLast(
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                ctx.executor().execute(() -> ctx.write(message, promise));
              }
            });
    assertThat(channel.writeOutbound("a", "b", null, "unused")).isTrue();
    assertThat(channel.outboundMessages()).containsExactly("a", "b");
  }

  @Test
  void finishRunsTheTimersThatAreDueAndCancelsTheRest() {
    channel.freezeTime();
    channel.eventLoop().schedule(() -> channel.writeAndFlush("due"), 1, SECONDS);
    Future<?> later = channel.eventLoop().schedule(() -> channel.writeAndFlush("late"), 2, SECONDS);
    channel.advanceTimeBy(1, SECONDS);
    assertThat(channel.finish()).isTrue();
    assertThat(channel.outboundMessages()).containsExactly("due");
    assertThat(later.isCancelled()).isTrue();
  }

  @Test
  void aCloseThroughAContextHasToldTheHandlersWhenItReturns() {
    var recorder = new Recorder();
    channel.pipeline().addLast(recorder).context(recorder).close();
    assertThat(recorder.history()).isEqualTo("added inactive unregistered removed");
  }

  @Test
  void aCloseInsideAReadEndsTheBatchWithoutAReadComplete() {
    var recorder = new Recorder();
    channel.pipeline().addLast(Handlers.onRead((ctx, _) -> ctx.close()), recorder);
    channel.writeInbound(Unpooled.EMPTY_BUFFER);
    assertThat(recorder.history()).isEqualTo("added inactive unregistered removed");
  }

  @Test
  void aClosedChannelReportsAnEarlierFailureFirst() {
    var earlier = new IllegalStateException();
    channel.pipeline().fireExceptionCaught(earlier);
    channel.close();
    assertThat(channel.writeOneOutbound("a").cause()).isSameAs(earlier);
    assertThatThrownBy(channel::flushOutbound).isInstanceOf(ClosedChannelException.class);
  }

  @Test
  void manyTasksThatWriteKeepTheirOrderAndDoNotOverflowTheStack() {
    int count = 50_000;
    for (int i = 0; i < count; i++) {
      int message = i;
      channel.eventLoop().execute(() -> channel.writeAndFlush(message));
    }
    channel.runPendingTasks();
    for (int i = 0; i < count; i++) assertThat(channel.<Integer>readOutbound()).isEqualTo(i);
  }
}
