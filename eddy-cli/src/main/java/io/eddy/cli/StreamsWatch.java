package io.eddy.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.handler.codec.http2.Http2Exception;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.Future;
import java.time.Duration;

/** Closes an HTTP/2 connection that has had no stream for too long. It runs on the loop. */
final class StreamsWatch extends ChannelInboundHandlerAdapter {
  private final Channel connection;
  private final Duration patience;
  private Future<?> deadline;
  private int streams;

  StreamsWatch(Channel connection, Duration patience) {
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
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    // The codec goes on to answer a protocol error, with a GOAWAY that names it.
    if (!(cause instanceof Http2Exception)) FileHandler.closeAfter(ctx, cause);
  }
}
