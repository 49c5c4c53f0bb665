package io.eddy.channel.pool;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.Channel;
import io.eddy.testkit.OnEveryDriver;
import java.net.SocketAddress;
import org.junit.jupiter.api.Test;

class ChannelPoolMapTest extends OnEveryDriver {
  @Test
  void eachKeyHasOnePoolUntilThatIsClosed() throws Exception {
    var group = net.loop();
    SocketAddress first = net.serve(group, _ -> {});
    SocketAddress second = net.serve(group, _ -> {});
    var pools =
        new AbstractChannelPoolMap<SocketAddress, SimpleChannelPool>() {
          @Override
          protected SimpleChannelPool newPool(SocketAddress server) {
            return new SimpleChannelPool(
                new Bootstrap().group(group).remoteAddress(server),
                new AbstractChannelPoolHandler() {
                  @Override
                  public void channelCreated(Channel channel) {}
                });
          }
        };
    Channel toFirst = pools.get(first).acquire().get();
    Channel toSecond = pools.get(second).acquire().get();
    assertThat(toSecond.remoteAddress()).isEqualTo(second);
    pools.get(first).release(toFirst).sync();
    pools.get(second).release(toSecond).sync();
    assertThat(pools).hasSize(2);

    assertThat(pools.remove(first)).isTrue();
    assertThat(pools.contains(first)).isFalse();
    net.until("its idle channel closes", () -> !toFirst.isOpen());
    assertThat(toSecond.isOpen()).isTrue();
    pools.close();
    assertThat(toSecond.isOpen()).isFalse();
    assertThat(pools.isEmpty()).isTrue();
  }
}
