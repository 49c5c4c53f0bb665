package io.eddy.handler.ssl;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.Checks;
import org.jspecify.annotations.Nullable;

/**
 * Looks something up by the host name that a client asks for, within a time limit. It runs on its
 * context's executor, and owns the input and the writes until it hands them to its successor.
 */
public abstract class AbstractSniHandler<T> extends SslClientHelloHandler<T> {
  protected final long handshakeTimeoutMillis;
  private @Nullable String hostname;
  private boolean started;
  private boolean announced;

  public AbstractSniHandler() {
    this(DEFAULT_HANDSHAKE_TIMEOUT_MILLIS);
  }

  /** Zero means no time limit. */
  protected AbstractSniHandler(long handshakeTimeoutMillis) {
    this(0, handshakeTimeoutMillis);
  }

  protected AbstractSniHandler(int maxClientHelloLength, long handshakeTimeoutMillis) {
    super(maxClientHelloLength);
    this.handshakeTimeoutMillis =
        Checks.notNegative(handshakeTimeoutMillis, "handshakeTimeoutMillis");
  }

  /** The name is in lower case, or null if the client gave none. */
  protected abstract Future<T> lookup(ChannelHandlerContext ctx, @Nullable String hostname)
      throws Exception;

  /**
   * Gets the lookup's result on the handler's executor, and replaces this handler with the TLS
   * handler for it. If it throws, the channel is closed.
   */
  protected abstract void onLookupComplete(
      ChannelHandlerContext ctx, @Nullable String hostname, Future<T> future) throws Exception;

  @Override
  protected Future<T> lookup(ChannelHandlerContext ctx, ByteBuf clientHello) throws Exception {
    hostname = ClientHello.hostName(clientHello);
    return lookup(ctx, hostname);
  }

  @Override
  protected void onLookupComplete(ChannelHandlerContext ctx, Future<T> future) throws Exception {
    onLookupComplete(ctx, hostname, future);
    announce(ctx, future.cause());
  }

  @Override
  final void failed(ChannelHandlerContext ctx, Throwable cause) {
    announce(ctx, cause);
  }

  /** A subclass that replaces this handler may call it first, to come before the handshake. */
  final void announce(ChannelHandlerContext ctx, @Nullable Throwable cause) {
    if (announced) return;
    announced = true;
    ctx.fireUserEventTriggered(
        cause == null ? new SniCompletionEvent(hostname) : new SniCompletionEvent(hostname, cause));
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    super.handlerAdded(ctx);
    if (ctx.channel().isActive()) start(ctx);
  }

  @Override
  public void channelActive(ChannelHandlerContext ctx) throws Exception {
    start(ctx);
    ctx.fireChannelActive();
  }

  private void start(ChannelHandlerContext ctx) {
    if (started) return;
    started = true;
    long millis = handshakeTimeoutMillis;
    if (millis > 0) limit(ctx, outcome(ctx), millis, () -> abort(ctx, Failures.timedOut(millis)));
    if (!ctx.channel().config().isAutoRead()) ctx.read();
  }
}
