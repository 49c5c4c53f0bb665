package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.handler.codec.DecoderException;
import io.eddy.util.internal.Log;
import javax.net.ssl.SSLException;

/**
 * Sets the pipeline up for the protocol that ALPN chose, and removes itself. It runs on its
 * context's executor, and passes messages on untouched.
 */
public abstract class ApplicationProtocolNegotiationHandler extends ChannelInboundHandlerAdapter {
  private static final Log LOG = new Log(ApplicationProtocolNegotiationHandler.class);

  private final String fallbackProtocol;

  /** The fallback stands in when no protocol was agreed on. */
  protected ApplicationProtocolNegotiationHandler(String fallbackProtocol) {
    this.fallbackProtocol = requireNonNull(fallbackProtocol, "fallbackProtocol");
  }

  protected abstract void configurePipeline(ChannelHandlerContext ctx, String protocol)
      throws Exception;

  /** By default, logs the failure and closes the channel. */
  protected void handshakeFailure(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    LOG.warn("The TLS handshake of " + ctx.channel() + " failed", cause);
    ctx.close();
  }

  /** Nothing is decrypted before the handshake's event, so this channel is not using TLS. */
  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (ctx.pipeline().get(SslHandler.class) == null) ctx.pipeline().remove(this);
    ctx.fireChannelRead(message);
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
    ctx.fireUserEventTriggered(event);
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
