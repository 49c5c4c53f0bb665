package io.eddy.handler.timeout;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelOption;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.ReferenceCountUtil;
import java.util.BitSet;
import org.junit.jupiter.api.Test;

class TimeoutsOnSocketsTest extends OnEveryDriver {
  private final Recorder recorder = new Recorder();

  /** One byte is answered with so much that the channel stops reading. */
  private Net.Wire pausedChannel(int pauseTimeoutMillis, ChannelHandler timeout) throws Exception {
    var wire =
        net.wire(
            net.loop(),
            channel -> {
              channel.setOption(ChannelOption.READ_PAUSE_BYTES, MB);
              channel.setOption(ChannelOption.READ_AHEAD_BYTES, 0);
              channel.setOption(ChannelOption.STALL_MILLIS, 20);
              channel.setOption(ChannelOption.PAUSE_TIMEOUT_MILLIS, pauseTimeoutMillis);
              channel
                  .pipeline()
                  .addLast(
                      new ChannelInboundHandlerAdapter() {
                        @Override
                        public void channelRead(ChannelHandlerContext ctx, Object request) {
                          ReferenceCountUtil.release(request);
                          ctx.writeAndFlush(TestStream.buffer(0, 4 * MB));
                          ctx.pipeline().addFirst(timeout);
                        }
                      },
                      recorder);
            });
    wire.peer().send(1);
    return wire;
  }

  @Test
  void readTimeoutWaitsWhileRepliesDrain() throws Exception {
    var wire = pausedChannel(20_000, new ReadTimeoutHandler(50, MILLISECONDS));
    for (int i = 0; i < 8; i++) {
      assertThat(wire.peer().receive(256 * KB)).isEqualTo(256 * KB);
      wire.channel().eventLoop().schedule(() -> {}, 40, MILLISECONDS).sync();
    }
    assertThat(recorder.failures).isEmpty();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(2 * MB);
    assertThat(recorder.failures).containsExactly(ReadTimeoutException.INSTANCE);
  }

  @Test
  void peerThatNeitherReadsNorWritesIsEvictedInstead() throws Exception {
    var wire = pausedChannel(300, new ReadTimeoutHandler(50, MILLISECONDS));
    net.until("it closes", () -> !wire.channel().isOpen());
    assertThat(recorder.failures).singleElement().isInstanceOf(ChannelEvictedException.class);
  }

  @Test
  void aFailedWriteIsLoggedAlthoughTheTimersListenToIt() throws Exception {
    var wire =
        net.wire(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(new IdleStateHandler(0, 0, 30), new WriteTimeoutHandler(30)));
    wire.channel().writeAndFlush(new BitSet()).addListener(ChannelFutureListener.CLOSE);
    net.until("it is logged", () -> logs.has("BitSet"));
  }

  @Test
  void writeToAPeerThatNeverReadsTimesOut() throws Exception {
    var wire =
        net.wire(
            net.loop(),
            channel ->
                channel.pipeline().addLast(new WriteTimeoutHandler(50, MILLISECONDS), recorder));
    ChannelFuture write = wire.channel().writeAndFlush(TestStream.buffer(0, 4 * MB));
    net.until("it closes", recorder::isFinished);
    assertThat(write.cause()).hasMessageContaining("WriteTimeoutHandler");
    assertThat(recorder.failures).containsExactly(WriteTimeoutException.INSTANCE);
  }
}
