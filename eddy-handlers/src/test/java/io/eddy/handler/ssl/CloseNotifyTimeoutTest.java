package io.eddy.handler.ssl;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelOption;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.TestStream;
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

  private SslHandler connect(long readTimeoutMillis, TlsRecorder events, ChannelHandler peer)
      throws Exception {
    SslContext server = Pki.server("server").build();
    var address =
        net.serve(
            net.loop(),
            channel -> {
              channel.setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
              channel.pipeline().addLast(server.newHandler(channel.alloc()), peer);
            });
    SslHandler tls = Pki.client().build().newHandler(ByteBufAllocator.DEFAULT, "localhost", 1);
    tls.setCloseNotifyReadTimeoutMillis(readTimeoutMillis);
    net.connect(net.loop(), address, channel -> channel.pipeline().addLast(tls, events));
    tls.handshakeFuture().sync();
    return tls;
  }

  @Test
  void aCloseWaitsForThePeersCloseNotifyAndWhatComesBeforeIt() throws Exception {
    var events = new TlsRecorder();
    var peer = new TlsRecorder();
    SslHandler tls = connect(600_000, events, peer);
    ChannelFuture close = events.channel().close();
    net.until("the peer has the close_notify", () -> peer.close != null);
    assertThat(close.isDone()).isFalse();
    peer.channel().write(TestStream.buffer(0, 10));
    peer.channel().close();
    net.until("the close is complete", close::isSuccess);

    assertThat(tls.sslCloseFuture().isSuccess()).isTrue();
    assertThat(events.received()).isEqualTo(10);
  }

  @Test
  void aCloseGoesOnWithoutAnAnswerAfterTheTimeout() throws Exception {
    var events = new TlsRecorder();
    SslHandler tls = connect(20, events, new TlsRecorder());
    ChannelFuture close = events.channel().close();
    net.until("the channel has ended", () -> close.isSuccess() && events.isFinished());

    assertThat(tls.sslCloseFuture().cause()).hasMessageContaining("closed by this side");
  }
}
