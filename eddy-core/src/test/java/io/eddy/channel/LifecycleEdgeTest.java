package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.socket.nio.NioSocketChannel;
import io.eddy.testkit.Await;
import io.eddy.testkit.OnEveryDriver;
import java.net.SocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Operations on a channel that is not yet connected. */
class LifecycleEdgeTest extends OnEveryDriver {
  @Test
  void aConnectThatAHandlerHasFailedClosesTheChannel() throws Exception {
    EventLoopGroup loop = net.loop();
    var failure = new IllegalStateException();
    Channel channel = new NioSocketChannel();
    channel
        .pipeline()
        .addLast(
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void connect(
                  ChannelHandlerContext ctx,
                  SocketAddress to,
                  SocketAddress from,
                  ChannelPromise promise) {
                ctx.connect(to, from, promise);
                throw failure;
              }
            });
    loop.register(channel).sync();
    assertThat(channel.connect(net.serve(loop, _ -> {})).await().cause()).isSameAs(failure);
    Await.until("it closes", channel.closeFuture()::isDone);
  }

  @Test
  void turningAutoReadOnAsksForAReadEvenBeforeTheConnect() throws Exception {
    var reads = new AtomicInteger();
    EventLoopGroup loop = net.loop();
    Channel channel =
        new Bootstrap()
            .group(loop)
            .option(ChannelOption.AUTO_READ, false)
            .handler(
                new ChannelOutboundHandlerAdapter() {
                  @Override
                  public void read(ChannelHandlerContext ctx) {
                    reads.incrementAndGet();
                  }
                })
            .register()
            .sync()
            .channel();
    loop.submit(() -> channel.config().setAutoRead(true)).sync();
    assertThat(reads).hasValue(1);
  }
}
