package io.eddy.handler.traffic;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.testkit.TestStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TrafficShapingTest {
  private final EmbeddedChannel channel = new EmbeddedChannel();

  TrafficShapingTest() {
    channel.freezeTime();
  }

  @AfterEach
  void close() {
    channel.pipeline().removeFirst();
    channel.finishAndReleaseAll();
  }

  private ChannelTrafficShapingHandler limitTo(long bytesPerSecond) {
    var shaper = new ChannelTrafficShapingHandler(bytesPerSecond, 0);
    channel.pipeline().addLast(shaper);
    return shaper;
  }

  private int sentAfter(int millis) {
    for (int i = 0; i < millis; i++) {
      channel.advanceTimeBy(1, MILLISECONDS);
      channel.runPendingTasks();
    }
    return channel.outboundMessages().size();
  }

  private void write(int count, int size) {
    for (int i = 0; i < count; i++) channel.writeAndFlush(TestStream.buffer(0, size));
  }

  @Test
  void writesLeaveAtTheLimitAndAreCounted() {
    var shaper = limitTo(1000);
    write(20, 100);
    assertThat(sentAfter(99)).isZero();
    assertThat(sentAfter(1)).isEqualTo(1);
    assertThat(sentAfter(950)).isEqualTo(10);
    assertThat(shaper.queueSize()).isEqualTo(1000);
    assertThat(shaper.trafficCounter().lastWriteThroughput()).isEqualTo(2000);
    assertThat(shaper.trafficCounter().getRealWriteThroughput()).isBetween(900L, 1000L);
  }

  @Test
  void tinyWritesKeepTheRate() {
    limitTo(1000);
    write(2000, 1);
    assertThat(sentAfter(1000)).isBetween(990, 1010);
  }

  @Test
  void idlenessEarnsASecondAtMost() {
    limitTo(1000);
    sentAfter(5000);
    write(20, 100);
    assertThat(sentAfter(0)).isEqualTo(10);
  }

  @Test
  void aNewLimitHoldsForWhatIsQueued() {
    var shaper = limitTo(1000);
    write(20, 100);
    shaper.setWriteLimit(0);
    assertThat(sentAfter(100)).isEqualTo(20);
  }

  @Test
  void noMessageWaitsLongerThanTheMaximum() {
    limitTo(1).setMaxTimeWait(50);
    write(2, 1000);
    assertThat(sentAfter(50)).isEqualTo(1);
    assertThat(sentAfter(50)).isEqualTo(2);
  }

  @Test
  void aLongQueueMakesTheChannelUnwritableUntilItDrains() {
    limitTo(100_000).setMaxWriteDelay(1000);
    write(10, 10_000);
    assertThat(channel.isWritable()).isTrue();
    write(10, 10_000);
    assertThat(channel.isWritable()).isFalse();
    assertThat(sentAfter(2000)).isEqualTo(20);
    assertThat(channel.isWritable()).isTrue();
  }

  @Test
  void removingTheHandlerSendsTheRest() {
    var shaper = limitTo(1);
    write(3, 10);
    channel.pipeline().replace(shaper, "none", new ChannelInboundHandlerAdapter());
    assertThat(sentAfter(0)).isEqualTo(3);
  }
}
