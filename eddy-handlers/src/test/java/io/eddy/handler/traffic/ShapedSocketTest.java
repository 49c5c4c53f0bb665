package io.eddy.handler.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.socket.DuplexChannel;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShapedSocketTest extends OnEveryDriver {
  private static ChannelFuture writeTenPieces(Channel channel) {
    for (int i = 0; i < 9; i++) channel.write(TestStream.buffer((long) i * KB, KB));
    return channel.write(TestStream.buffer(9 * KB, KB));
  }

  private Net.Wire shapedWire(EventLoopGroup group, long limit) throws IOException {
    return net.wire(
        group, channel -> channel.pipeline().addLast(new ChannelTrafficShapingHandler(limit, 0)));
  }

  /** One write is delayed for certain, however slow the machine. */
  private ChannelFuture queueWrites(Channel channel) throws Exception {
    var shaper = channel.pipeline().get(ChannelTrafficShapingHandler.class);
    shaper.setMaxTimeWait(20);
    return channel.eventLoop().submit(() -> writeTenPieces(channel)).get();
  }

  @Test
  void delayedWritesAreSentBeforeEveryKindOfEnd() throws Exception {
    for (String end : List.of("close", "shutdownOutput", "peer", "group")) {
      var group = net.loop();
      var wire = shapedWire(group, 1);
      ChannelFuture last = queueWrites(wire.channel());
      switch (end) {
        case "close" -> wire.channel().close();
        case "shutdownOutput" -> ((DuplexChannel) wire.channel()).shutdownOutput();
        case "peer" -> wire.peer().socket.shutdownOutput();
        default -> group.shutdownGracefully();
      }
      assertThat(wire.peer().receiveToEnd()).as(end).isEqualTo(10 * KB);
      assertThat(last.await().isSuccess()).as(end).isTrue();
    }
  }

  @Test
  void aCloseThatBypassesTheHandlerSendsTheRestAtOnce() throws Exception {
    var wire = shapedWire(net.loop(), 1);
    writeTenPieces(wire.channel());
    wire.channel().close();
    wire.channel().pipeline().firstContext().close();
    assertThat(wire.peer().receiveToEnd()).isEqualTo(10 * KB);
  }

  @Test
  void anAbortFailsDelayedWritesAtOnce() throws Exception {
    var wire = shapedWire(net.loop(), 1);
    ChannelFuture last = writeTenPieces(wire.channel());
    wire.channel().setOption(ChannelOption.SO_LINGER, 0);
    wire.channel().close();
    net.until("the write fails", () -> last.cause() != null);
  }

  @Test
  void delayedWritesCountAgainstTheBudget() throws Exception {
    Channel channel = shapedWire(net.group(builder -> builder.writeBudget(MB)), 1).channel();
    ChannelFuture first = channel.write(TestStream.buffer(0, KB));
    channel
        .eventLoop()
        .execute(() -> {
          for (int i = 0; i < 64; i++)
            channel.write(TestStream.buffer(0, 64 * KB)).addListener(_ -> {});
        });
    assertThat(first.await().cause()).isInstanceOf(ChannelEvictedException.class);
  }
}
