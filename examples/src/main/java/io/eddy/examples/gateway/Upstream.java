package io.eddy.examples.gateway;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoop;
import io.eddy.channel.pool.AbstractChannelPoolHandler;
import io.eddy.channel.pool.ChannelHealthChecker;
import io.eddy.channel.pool.ChannelPool;
import io.eddy.channel.pool.FixedChannelPool;
import io.eddy.handler.codec.http.HttpClientCodec;
import io.eddy.handler.timeout.IdleStateEvent;
import io.eddy.handler.timeout.IdleStateHandler;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.time.Duration;

/** One loop's connections to the server behind the gateway. */
final class Upstream {
  final Limits limits;
  private final InetSocketAddress address;
  private final Bootstrap bootstrap;
  private final ChannelPool pool;

  Upstream(EventLoop loop, InetSocketAddress address, Limits limits) {
    this.address = address;
    this.limits = limits;
    bootstrap =
        new Bootstrap()
            .group(loop)
            .remoteAddress(address)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) limits.connect().toMillis())
            .handler(Upstream::setUp);
    pool =
        new FixedChannelPool(
            bootstrap,
            new AbstractChannelPoolHandler() {
              @Override
              public void channelCreated(Channel channel) {
                setUp(channel);
              }
            },
            ChannelHealthChecker.ACTIVE,
            FixedChannelPool.AcquireTimeoutAction.FAIL,
            limits.acquire().toMillis(),
            limits.connectionsPerLoop(),
            Integer.MAX_VALUE); // Each client waits for one at most.
  }

  private static void setUp(Channel channel) {
    channel.pipeline().addLast(new HttpClientCodec());
  }

  String authority() {
    String host = address.getHostString();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
  }

  /** Opens a connection outside the pool. */
  ChannelFuture dial() {
    return bootstrap.connect();
  }

  Future<Channel> borrow() {
    return pool.acquire();
  }

  /** Readies a borrowed connection. Returns whether it lay in the pool, and so may be stale. */
  boolean unpark(Channel channel) {
    boolean parked = channel.pipeline().get(Parked.class) != null;
    if (parked) channel.pipeline().remove(Parked.class);
    return parked;
  }

  void giveBack(Channel channel) {
    channel.pipeline().addLast(new Parked(limits.parked()));
    channel.config().setAutoRead(true); // to notice when the upstream closes it
    pool.release(channel);
  }

  /** A channel that is still closing could pass the pool's health check. */
  void discard(Channel channel) {
    channel.close().addListener(_ -> pool.release(channel));
  }

  /** Closes a pooled connection that lies unused for too long, or speaks unasked. */
  private static final class Parked extends IdleStateHandler {
    Parked(Duration limit) {
      super(limit, Duration.ZERO, Duration.ZERO);
    }

    @Override
    protected void channelIdle(ChannelHandlerContext ctx, IdleStateEvent event) {
      ctx.close();
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object unasked) {
      ReferenceCountUtil.release(unasked);
      ctx.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      ctx.close();
    }
  }
}
