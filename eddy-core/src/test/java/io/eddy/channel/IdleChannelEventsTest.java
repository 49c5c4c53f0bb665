package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.eddy.channel.socket.nio.NioSocketChannel;
import io.eddy.testkit.Await;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.nio.channels.NotYetConnectedException;
import org.junit.jupiter.api.Test;

/** The events of a channel that is moving no data. */
class IdleChannelEventsTest extends OnEveryDriver {
  private final Recorder recorder = new Recorder();

  @Test
  void writesThatFailBeforeTheConnectLeaveTheChannelWritable() throws Exception {
    EventLoopGroup loop = net.loop();
    Channel channel = new NioSocketChannel();
    channel.pipeline().addLast(recorder);
    loop.register(channel).sync();
    ChannelFuture write = loop.submit(() -> channel.writeAndFlush(TestStream.buffer(0, MB))).get();
    assertThat(write.cause()).isInstanceOf(NotYetConnectedException.class);
    assertThat(recorder.history()).isEqualTo("added registered unwritable writable");
  }

  @Test
  void aHangUpEndsABatchEvenIfNoReadWasAskedFor() throws Exception {
    assumeTrue(transport != Transport.NIO, "The selector notices a hang-up only by reading");
    Net.Wire wire =
        net.wire(
            net.loop(),
            channel -> {
              channel.config().setAutoRead(false);
              channel.pipeline().addLast(recorder);
            });
    wire.peer().close();
    Await.until("it finishes", recorder::isFinished);
    assertThat(recorder.history())
        .isEqualTo("added registered active complete inactive unregistered removed");
  }
}
