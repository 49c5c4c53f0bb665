package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.handler.codec.DecoderException;
import io.eddy.util.internal.Log;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import javax.net.ssl.SSLException;

/**
 * Sets the pipeline up for the protocol that ALPN chose, and removes itself. It runs on its
 * context's executor. It owns the messages that come before the handshake's end, such as a proxy's
 * header, and passes them on to the handlers that it has added.
 */
public abstract class ApplicationProtocolNegotiationHandler extends ChannelInboundHandlerAdapter {
  private static final Log LOG = new Log(ApplicationProtocolNegotiationHandler.class);

  private final String fallbackProtocol;
  private final ArrayDeque<Object> held = new ArrayDeque<>(0);

  /** The handshake's event has passed, so holding messages for it would never end. */
  private boolean addedLate;

  /** The fallback stands in when no protocol was agreed on. */
  protected ApplicationProtocolNegotiationHandler(String fallbackProtocol) {
    this.fallbackProtocol = requireNonNull(fallbackProtocol, "fallbackProtocol");
  }

  /**
   * Adds the handlers for the protocol, which is the fallback if none was agreed on. It runs once
   * the handshake has succeeded. If it throws, the channel is closed.
   */
  protected abstract void configurePipeline(ChannelHandlerContext ctx, String protocol)
      throws Exception;

  /** By default, logs the failure and closes the channel. */
  protected void handshakeFailure(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    String message = "The TLS handshake of " + ctx.channel() + " failed";
    if (cause instanceof ClosedChannelException) LOG.debug(message, cause);
    else LOG.warn(message, cause);
    ctx.close();
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    SslHandler tls = ctx.pipeline().get(SslHandler.class);
    addedLate = tls != null && tls.handshakeFuture().isDone();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    passOnHeld(ctx);
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    passOnHeld(ctx);
    ctx.fireChannelInactive();
  }

  private void passOnHeld(ChannelHandlerContext ctx) {
    if (held.isEmpty()) return;
    while (!held.isEmpty()) ctx.fireChannelRead(held.remove());
    ctx.fireChannelReadComplete();
  }

  /** On a channel that is not using TLS, this steps aside. */
  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (ctx.pipeline().get(OutboundDecoder.class) == null) {
      ctx.pipeline().remove(this);
      ctx.fireChannelRead(message);
    } else if (addedLate) {
      ctx.fireChannelRead(message);
    } else {
      held.add(message);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception {
    if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess()) {
      try {
        SslHandler tls = requireNonNull(ctx.pipeline().get(SslHandler.class), "SslHandler");
        String agreed = tls.applicationProtocol();
        configurePipeline(ctx, agreed != null ? agreed : fallbackProtocol);
      } catch (Exception failure) {
        exceptionCaught(ctx, failure);
      } finally {
        if (!ctx.isRemoved()) ctx.pipeline().remove(this);
      }
    }
    if (event instanceof ChannelInputShutdownEvent) passOnHeld(ctx);
    ctx.fireUserEventTriggered(event);
    // Other failures come to exceptionCaught as well.
    Throwable cause = event instanceof SslHandshakeCompletionEvent ended ? ended.cause() : null;
    if (cause instanceof ClosedChannelException || cause instanceof SslHandshakeTimeoutException)
      handshakeFailure(ctx, cause);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    if (cause instanceof DecoderException && cause.getCause() instanceof SSLException failure) {
      handshakeFailure(ctx, failure);
    } else {
      ctx.fireExceptionCaught(cause);
      ctx.close();
    }
  }
}
