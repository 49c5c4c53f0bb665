package io.eddy.examples.gateway;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.handler.codec.http.HttpClientCodec;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.timeout.IdleStateEvent;

/** Relays a WebSocket's bytes, no faster than the other side takes them. */
final class Tunnel extends ChannelInboundHandlerAdapter {
  private final Channel other;

  private Tunnel(Channel other) {
    this.other = other;
  }

  static void join(Channel client, Channel server) {
    client.pipeline().replace(client.pipeline().last(), null, new Tunnel(server));
    server.pipeline().replace(server.pipeline().last(), null, new Tunnel(client));
    client.config().setAutoRead(true);
    server.config().setAutoRead(true);
    // Each codec hands on the bytes that came behind its head.
    server.pipeline().remove(HttpClientCodec.class);
    client.pipeline().remove(HttpServerCodec.class);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object bytes) {
    other.writeAndFlush(bytes, other.voidPromise());
    if (!other.isWritable()) ctx.channel().config().setAutoRead(false);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ctx) {
    other.config().setAutoRead(ctx.channel().isWritable());
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    // Silence is healthy here. Only bytes that cannot be delivered are a stall.
    boolean stalled =
        event instanceof IdleStateEvent && !(ctx.channel().isWritable() && other.isWritable());
    if (stalled || event instanceof ChannelInputShutdownEvent) ctx.close();
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) {
    other.close();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    ctx.close();
  }
}
