package io.eddy.channel.pool;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.Channel;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.util.concurrent.Future;
import java.net.SocketAddress;
import java.util.ArrayList;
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

  @Test
  void theLoserOfARaceIsClosedUnlessItIsAlsoTheWinner() {
    var closed = new ArrayList<ChannelPool>();
    var bootstrap = new Bootstrap().group(net.loop());
    var handler =
        new AbstractChannelPoolHandler() {
          @Override
          public void channelCreated(Channel channel) {}
        };
    var pools =
        new AbstractChannelPoolMap<String, ChannelPool>() {
          boolean racing;

          @Override
          protected ChannelPool newPool(String key) {
            racing = !racing;
            ChannelPool rival = racing ? get(key) : null;
            if (rival != null && key.equals("shared")) return rival;
            return new SimpleChannelPool(bootstrap, handler) {
              @Override
              public Future<Void> closeAsync() {
                closed.add(this);
                return super.closeAsync();
              }
            };
          }
        };
    pools.get("shared");
    assertThat(closed).isEmpty();
    ChannelPool winner = pools.get("own");
    assertThat(closed).hasSize(1).doesNotContain(winner);
  }
}
