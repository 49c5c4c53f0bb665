package io.eddy.handler.ssl;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelOption;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.util.concurrent.ImmediateExecutor;
import org.junit.jupiter.api.Test;

class CloseNotifyTimeoutTest extends OnEveryDriver {
  @Test
  void theTimeoutsAreTheChannelsOwn() throws Exception {
    var tls =
        SslContextBuilder.forClient()
            .build()
            .newHandler(ByteBufAllocator.DEFAULT, ImmediateExecutor.INSTANCE);
    tls.setHandshakeTimeoutMillis(0);
    tls.setCloseNotifyFlushTimeoutMillis(0);
    tls.setCloseNotifyReadTimeoutMillis(0);
    Channel channel = net.wire(net.loop(), fresh -> fresh.pipeline().addLast(tls)).channel();
    assertThat(channel.getOption(ChannelOption.CLOSE_TIMEOUT_MILLIS)).isEqualTo(Integer.MAX_VALUE);
    assertThat(channel.getOption(ChannelOption.CLOSE_DRAIN_MILLIS)).isEqualTo(30_000);

    tls.setCloseNotifyReadTimeout(1, SECONDS);
    tls.setCloseNotifyFlushTimeoutMillis(20);
    assertThat(channel.getOption(ChannelOption.CLOSE_DRAIN_MILLIS)).isEqualTo(1000);
    ChannelFuture unsent = channel.writeAndFlush(Unpooled.wrappedBuffer(new byte[1]));
    channel.close();
    assertThatThrownBy(unsent::get).hasStackTraceContaining("did not finish in time");
  }
}
