package io.eddy.examples.gateway;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.ssl.SslHandler;

/**
 * Guards a body that only the end of the connection delimits. An orderly close would say that it is
 * whole, so until it is, a close sends a reset and no {@code close_notify}.
 */
final class ResetOnClose extends ChannelOutboundHandlerAdapter {
  private boolean armed = true;

  private ResetOnClose() {}

  static ResetOnClose arm(Channel client) {
    var guard = new ResetOnClose();
    client.pipeline().addAfter("tls", null, guard);
    return guard;
  }

  void disarm() {
    armed = false;
  }

  @Override
  public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
    if (armed && ctx.channel().isActive()) {
      disarm();
      ctx.channel().setOption(ChannelOption.SO_LINGER, 0);
      ctx.pipeline().remove(SslHandler.class);
    }
    ctx.close(promise);
  }
}
