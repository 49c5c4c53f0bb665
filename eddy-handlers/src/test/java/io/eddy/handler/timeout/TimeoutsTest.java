package io.eddy.handler.timeout;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimeoutsTest {
  private final EmbeddedChannel channel = new EmbeddedChannel();
  private final List<String> events = new ArrayList<>();

  @BeforeEach
  void freezeAndListen() {
    channel.freezeTime();
    channel
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
                var idle = (IdleStateEvent) event;
                events.add(idle.state() + (idle.isFirst() ? " first" : ""));
              }
            });
  }

  private List<String> after(long millis) {
    events.clear();
    channel.advanceTimeBy(millis, MILLISECONDS);
    channel.runPendingTasks();
    return events;
  }

  @Test
  void theSharedExceptionsKeepNothingThatIsAddedToThem() {
    for (Throwable shared :
        List.of(ReadTimeoutException.INSTANCE, WriteTimeoutException.INSTANCE)) {
      shared.addSuppressed(new Exception());
      shared.setStackTrace(new Exception().getStackTrace());
      assertThat(shared).hasNoSuppressedExceptions();
      assertThat(shared.getStackTrace()).isEmpty();
    }
    var own = new ReadTimeoutException();
    own.addSuppressed(new Exception());
    assertThat(own.getSuppressed()).hasSize(1);
  }

  @Test
  void readerIdleRepeatsAndStartsAfreshAfterARead() {
    channel.pipeline().addFirst(new IdleStateHandler(10, 0, 0));
    assertThat(after(9999)).isEmpty();
    assertThat(after(1)).containsExactly("READER_IDLE first");
    channel.writeOutbound("does not count");
    assertThat(after(10_000)).containsExactly("READER_IDLE");
    after(4000);
    channel.writeInbound("x");
    assertThat(after(9999)).isEmpty();
    assertThat(after(1)).containsExactly("READER_IDLE first");
  }

  @Test
  void onlyACompletedWriteCounts() {
    channel.pipeline().addFirst(new IdleStateHandler(0, 10, 0));
    after(5000);
    channel.write("x", channel.voidPromise());
    assertThat(after(5000)).containsExactly("WRITER_IDLE first");
    after(1000);
    channel.flush();
    assertThat(after(9999)).isEmpty();
    assertThat(after(1)).containsExactly("WRITER_IDLE first");
  }

  @Test
  void allIdleWaitsForBothDirections() {
    var handler = new IdleStateHandler(Duration.ZERO, Duration.ZERO, Duration.ofSeconds(10));
    channel.pipeline().addFirst(handler);
    for (Runnable activity :
        List.<Runnable>of(
            () -> channel.writeInbound("x"),
            () -> channel.writeOutbound("x"),
            handler::resetReadTimeout,
            handler::resetWriteTimeout)) {
      assertThat(after(9000)).isEmpty();
      activity.run();
    }
    assertThat(after(10_000)).containsExactly("ALL_IDLE first");
  }

  @Test
  void messagesLeaveTheTimerAloneAndRemovalCancelsIt() {
    channel.pipeline().addFirst(new IdleStateHandler(10, 10, 10), new WriteTimeoutHandler(10));
    channel.writeOutbound("x");
    after(4000);
    channel.writeInbound("x");
    channel.writeOutbound("x");
    assertThat(channel.runScheduledPendingTasks()).isEqualTo(SECONDS.toNanos(6));
    channel.pipeline().removeFirst();
    channel.pipeline().removeFirst();
    assertThat(channel.runScheduledPendingTasks()).isEqualTo(-1);
  }

  @Test
  void silentPeerIsClosedOnlyOnceTheReadTimeoutPasses() {
    channel.pipeline().addFirst(new ReadTimeoutHandler(30));
    after(29_999);
    assertThat(channel.isOpen()).isTrue();
    after(1);
    assertThat(channel.isOpen()).isFalse();
    assertThatThrownBy(channel::checkException).isInstanceOf(ReadTimeoutException.class);
  }

  @Test
  void eachWriteGetsItsOwnTime() {
    channel.pipeline().addFirst(new WriteTimeoutHandler(10));
    channel.write("sent in time");
    after(6000);
    channel.flush().write("never flushed", channel.voidPromise());
    after(9999);
    assertThat(channel.isOpen()).isTrue();
    after(1);
    assertThat(channel.isOpen()).isFalse();
    assertThatThrownBy(channel::checkException).isInstanceOf(WriteTimeoutException.class);
  }
}
