package io.eddy.examples.gateway;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.handler.codec.DecoderException;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpObject;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http2.DefaultHttp2ResetFrame;
import io.eddy.handler.codec.http2.Http2Error;
import io.eddy.handler.codec.http2.Http2Exception;
import io.eddy.handler.codec.http2.Http2StreamChannel;
import io.eddy.handler.timeout.IdleStateEvent;
import io.eddy.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Serves the requests of a connection or stream one at a time, and reads only while none of its
 * input waits.
 */
final class ClientConnection extends ChannelInboundHandlerAdapter {
  /** The event that asks it to close after the current exchange. */
  static final Object DRAIN = new Object();

  private static final System.Logger LOG = System.getLogger(ClientConnection.class.getName());

  final Channel channel;
  private final Upstream upstream;
  private final Queue<HttpObject> waiting = new ArrayDeque<>();
  private @Nullable Exchange exchange;
  private ChannelFuture lastWrite;
  private boolean inputEnded;
  private boolean advancing;
  private boolean stopped;

  ClientConnection(Channel channel, Upstream upstream) {
    this.channel = channel;
    this.upstream = upstream;
    lastWrite = channel.newSucceededFuture();
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object part) {
    if (stopped) ReferenceCountUtil.release(part);
    else waiting.add((HttpObject) part);
    advance();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext ctx) {
    if (exchange != null) exchange.paceDownload();
    advance();
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    if (event == DRAIN) {
      if (exchange != null) exchange.makeLast();
      else closeOnceSent();
    } else if (event instanceof IdleStateEvent) {
      if (exchange != null) exchange.stalled();
      else giveUp();
    } else if (event instanceof ChannelInputShutdownEvent) {
      inputEnded = true;
      advance();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    logClosing(channel, cause);
    close();
  }

  static void logClosing(Channel channel, Throwable cause) {
    boolean ordinary =
        cause instanceof IOException
            || cause instanceof DecoderException
            || cause instanceof Http2Exception;
    LOG.log(ordinary ? DEBUG : WARNING, "Closing " + channel, cause);
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) {
    // A stream closes once both sides have ended, even if the end of its upload still waits here.
    Exchange last = exchange;
    if (channel instanceof Http2StreamChannel && last != null && last.isAnswered()) {
      while (!waiting.isEmpty()) last.upload((HttpContent) waiting.remove());
    }
    stop();
  }

  /** Hands on as much of the waiting input as can be taken. */
  void advance() {
    if (advancing) return; // A step's writes can lead back here.
    advancing = true;
    while (!stopped && canStep()) step();
    advancing = false;
    if (!stopped) channel.config().setAutoRead(waiting.isEmpty());
  }

  private boolean canStep() {
    if (exchange != null) return exchange.isOver() || (!waiting.isEmpty() && exchange.takesBody());
    return waiting.isEmpty() ? inputEnded : channel.isWritable();
  }

  private void step() {
    if (exchange != null && exchange.isOver()) {
      if (exchange.isLast()) closeOnceSent();
      exchange = null;
    } else if (waiting.isEmpty()) {
      closeOnceSent();
    } else if (waiting.element().decoderResult().isFailure()) {
      closeOnceSent(); // The codec answers it first.
    } else if (exchange != null) {
      exchange.upload((HttpContent) waiting.remove());
    } else {
      exchange = new Exchange(this, (HttpRequest) waiting.remove(), upstream);
      exchange.start();
    }
  }

  void write(HttpObject part) {
    lastWrite = channel.writeAndFlush(part).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
  }

  void tunnelTo(Channel server) {
    boolean gone = stopped || inputEnded;
    stop();
    if (gone) {
      server.close();
      channel.close();
    } else {
      Tunnel.join(channel, server);
    }
  }

  /** Waits for the last write, so that a slow reader has the whole idle limit to take it. */
  private void closeOnceSent() {
    stop();
    lastWrite.addListener(ChannelFutureListener.CLOSE);
  }

  /** Drops what a stream has not sent, where a close would go on waiting for its window. */
  void giveUp() {
    stop();
    if (channel instanceof Http2StreamChannel)
      channel.writeAndFlush(new DefaultHttp2ResetFrame(Http2Error.CANCEL));
    channel.close();
  }

  void close() {
    stop();
    channel.close();
  }

  private void stop() {
    stopped = true;
    if (exchange != null) exchange.cancel();
    exchange = null;
    while (!waiting.isEmpty()) ReferenceCountUtil.release(waiting.remove());
  }
}
