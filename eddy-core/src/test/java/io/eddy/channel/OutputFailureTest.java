package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.socket.ChannelOutputShutdownException;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutputFailureTest extends OnEveryDriver {
  @Test
  void withoutAutoCloseAFailedSendFailsTheQueueAsAnEndOfOutput() throws Exception {
    Net.Wire wire = net.wire(net.loop(), fresh -> fresh.setOption(ChannelOption.AUTO_CLOSE, false));
    Channel channel = wire.channel();
    // On the loop, so that the send meets the reset before a read does.
    List<ChannelFuture> writes =
        channel
            .eventLoop()
            .submit(() -> {
              wire.peer().reset();
              return List.of(
                  channel.writeAndFlush(TestStream.buffer(0, 2 * MB)),
                  channel.write(TestStream.buffer(0, 1)));
            })
            .get();
    assertThat(writes.getFirst().await().cause())
        .isInstanceOf(ChannelOutputShutdownException.class)
        .hasCauseInstanceOf(IOException.class);
    assertThat(writes.getLast().await().isSuccess()).isFalse();
    assertThat(channel.writeAndFlush(TestStream.buffer(0, 1)).await().cause())
        .isInstanceOf(ClosedChannelException.class);
  }
}
