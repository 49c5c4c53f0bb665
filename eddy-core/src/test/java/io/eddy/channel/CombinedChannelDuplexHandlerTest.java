package io.eddy.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CombinedChannelDuplexHandlerTest {
  private final List<String> events = new ArrayList<>();

  private final class In extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      ctx.fireChannelRead(message + " in").writeAndFlush("reply");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      events.add("in caught");
      ctx.fireExceptionCaught(cause);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext ctx) {
      events.add("in removed " + ctx.isRemoved());
    }
  }

  private final class Out extends ChannelOutboundHandlerAdapter {
    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
      ctx.write(message + " out", promise);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      events.add("out caught");
      ctx.fireExceptionCaught(cause);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext ctx) {
      events.add("out removed " + ctx.isRemoved());
    }
  }

  private final CombinedChannelDuplexHandler<In, Out> both =
      new CombinedChannelDuplexHandler<>(new In(), new Out());

  @Test
  void eachHalfServesItsDirectionUntilItIsRemoved() {
    var channel = new EmbeddedChannel(both);
    channel.writeInbound("a");
    both.removeInboundHandler();
    channel.writeInbound("b");
    channel.writeOutbound("c");
    both.removeOutboundHandler();
    channel.writeOutbound("d");
    channel.finish();
    assertThat(channel.inboundMessages()).containsExactly("a in", "b");
    assertThat(channel.outboundMessages()).containsExactly("reply", "c out", "d");
    assertThat(events).containsExactly("in removed true", "out removed true");
  }

  @Test
  void exceptionPassesThroughBothHalves() {
    var channel = new EmbeddedChannel(both);
    channel.pipeline().fireExceptionCaught(new IOException());
    assertThatThrownBy(channel::checkException).isInstanceOf(IOException.class);
    assertThat(events).containsExactly("in caught", "out caught");
  }

  @Test
  void exceptionPassesByAHalfThatHasLeft() {
    var channel = new EmbeddedChannel(both);
    both.removeInboundHandler();
    channel.pipeline().fireExceptionCaught(new IOException());
    assertThatThrownBy(channel::checkException).isInstanceOf(IOException.class);
    assertThat(events).containsExactly("in removed true", "out caught");
  }

  @Test
  void misuseIsRefused() {
    assertThatThrownBy(both::removeInboundHandler).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(
            () -> new CombinedChannelDuplexHandler<>(new ChannelDuplexHandler(), new Out()))
        .isInstanceOf(IllegalArgumentException.class);
    var channel = new EmbeddedChannel();
    channel.pipeline().addLast(new CombinedChannelDuplexHandler<In, Out>() {});
    assertThatThrownBy(channel::checkException).rootCause().hasMessageContaining("init()");
  }
}
