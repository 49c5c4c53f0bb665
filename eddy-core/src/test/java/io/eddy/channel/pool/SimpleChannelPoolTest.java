package io.eddy.channel.pool;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.Channel;
import io.eddy.testkit.OnEveryDriver;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.junit.jupiter.api.Test;

class SimpleChannelPoolTest extends OnEveryDriver {
  private static final ChannelPoolHandler NOTHING =
      new AbstractChannelPoolHandler() {
        @Override
        public void channelCreated(Channel channel) {}
      };

  private Bootstrap bootstrap() {
    return new Bootstrap().group(net.loop()).remoteAddress(net.serve(net.loop(), _ -> {}));
  }

  @Test
  void aClosedPoolStillConnectsButKeepsNothing() throws Exception {
    var pool = new SimpleChannelPool(bootstrap(), NOTHING);
    Channel idle = pool.acquire().get();
    pool.release(idle).sync();
    pool.close();
    assertThat(idle.isOpen()).isFalse();
    Channel fresh = pool.acquire().get();
    assertThat(fresh.isActive()).isTrue();
    pool.release(fresh).sync();
    fresh.closeFuture().sync();
  }

  @Test
  void aSubclassMayKeepTheIdleChannels() throws Exception {
    Queue<Channel> own = new ArrayBlockingQueue<>(1);
    var pool =
        new SimpleChannelPool(bootstrap(), NOTHING) {
          @Override
          protected Channel pollChannel() {
            return own.poll();
          }

          @Override
          protected boolean offerChannel(Channel channel) {
            return own.offer(channel);
          }
        };
    Channel kept = pool.acquire().get();
    Channel extra = pool.acquire().get();
    pool.release(kept).sync();
    assertThat(pool.release(extra).await().cause()).isInstanceOf(IllegalStateException.class);
    extra.closeFuture().sync();
    assertThat(own).containsExactly(kept);
    pool.close();
    assertThat(kept.isOpen()).isFalse();
  }
}
