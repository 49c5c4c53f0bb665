package io.eddy.guarantees;

import static io.eddy.guarantees.Budgets.BUDGET;
import static io.eddy.guarantees.Budgets.budgetOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.local.LocalAddress;
import io.eddy.channel.local.LocalChannel;
import io.eddy.channel.local.LocalServerChannel;
import io.eddy.internal.loop.Budget;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Only local channels carry an object that is not a buffer, whose memory no pin identifies. */
class LargeLocalMessageTest {
  @Test
  void anArrayThatPassesBackAndForthCountsOnce() throws Exception {
    var passesLeft = new AtomicInteger(20_000);
    @ChannelHandler.Sharable
    class Returner extends ChannelInboundHandlerAdapter {
      @Override
      public void channelRead(ChannelHandlerContext ctx, Object array) {
        if (passesLeft.decrementAndGet() > 0) ctx.writeAndFlush(array);
        else ctx.close();
      }
    }
    try (var group = EventLoopGroup.builder().loops(1).writeBudget(BUDGET).build()) {
      Channel listener =
          new ServerBootstrap()
              .group(group)
              .channel(LocalServerChannel.class)
              .childHandler(new Returner())
              .bind(LocalAddress.ANY)
              .sync()
              .channel();
      Channel client =
          new Bootstrap()
              .group(group)
              .channel(LocalChannel.class)
              .handler(new Returner())
              .connect(listener.localAddress())
              .sync()
              .channel();
      Budget budget = budgetOf(client);
      client.writeAndFlush(new byte[2 * BUDGET]);
      while (client.isOpen()) budget.enforce(); // As every write on another loop does.
      assertThat(passesLeft).hasValue(0);
    }
  }
}
