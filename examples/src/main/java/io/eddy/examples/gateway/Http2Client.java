package io.eddy.examples.gateway;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.handler.codec.http2.Http2Exception;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.Future;
import java.time.Duration;

/**
 * Watches an HTTP/2 connection as a whole. Each stream has a {@link ClientConnection} of its own.
 */
final class Http2Client extends ChannelInboundHandlerAdapter {
  private final Channel connection;
  private final Duration patience;
  private Future<?> deadline;
  private int streams;

  Http2Client(Channel connection, Duration patience) {
    this.connection = connection;
    this.patience = patience;
    deadline = closeLater();
  }

  private Future<?> closeLater() {
    Runnable close = connection::close;
    return connection.eventLoop().schedule(close, patience.toMillis(), MILLISECONDS);
  }

  void watch(Channel stream) {
    streams++;
    deadline.cancel(false);
    stream
        .closeFuture()
        .addListener(_ -> {
          if (--streams == 0 && connection.isActive()) deadline = closeLater();
        });
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) {
    deadline.cancel(false);
  }

  /** The codec has dealt with the connection's own frames. */
  @Override
  public void channelRead(ChannelHandlerContext ctx, Object frame) {
    ReferenceCountUtil.release(frame);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    if (event == ClientConnection.DRAIN) ctx.close(); // It sends GOAWAY, and waits for the streams.
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    ClientConnection.logClosing(connection, cause);
    // The codec goes on to answer a protocol error, with a GOAWAY that names it.
    if (!(cause instanceof Http2Exception)) ctx.close();
  }
}
