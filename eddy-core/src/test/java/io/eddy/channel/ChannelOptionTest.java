package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.buffer.UnpooledByteBufAllocator;
import io.eddy.channel.socket.DatagramChannel;
import io.eddy.channel.socket.nio.NioDatagramChannel;
import io.eddy.testkit.OnEveryDriver;
import org.junit.jupiter.api.Test;

class ChannelOptionTest extends OnEveryDriver {
  @Test
  void aNewOptionTakesItsNameOnce() {
    String name = "NEW_ON_" + transport;
    assertThat(ChannelOption.newInstance(name)).isSameAs(ChannelOption.valueOf(name));
    assertThatThrownBy(() -> ChannelOption.newInstance(name))
        .hasMessageContaining("already exists");
  }

  @Test
  void datagramSettersChain() throws Exception {
    var channel =
        (DatagramChannel)
            new Bootstrap()
                .group(net.loop())
                .channel(NioDatagramChannel.class)
                .handler(new ChannelInboundHandlerAdapter())
                .bind(net.anyPort())
                .sync()
                .channel();
    var config =
        channel
            .config()
            .setAutoRead(false)
            .setAllocator(UnpooledByteBufAllocator.DEFAULT)
            .setTrafficClass(16);
    assertThat(config.isAutoRead()).isFalse();
    assertThat(channel.alloc()).isSameAs(UnpooledByteBufAllocator.DEFAULT);
    assertThat(config.getTrafficClass()).isEqualTo(16);
  }
}
