package io.eddy.channel;

import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Intercepts operations on their way to the socket, on its context's executor. By default each
 * method passes its operation on. An override must pass the promise on or complete it. What it
 * throws fails the promise or, where there is none, goes to {@code exceptionCaught}.
 */
public interface ChannelOutboundHandler extends ChannelHandler {
  /**
   * Intercepts {@link ChannelOutboundInvoker#bind(SocketAddress)}. Pass it on or complete the
   * promise.
   */
  default void bind(ChannelHandlerContext ctx, SocketAddress localAddress, ChannelPromise promise)
      throws Exception {
    ctx.bind(localAddress, promise);
  }

  /**
   * Intercepts a connect, whose {@code localAddress} may be null. Pass it on or complete the
   * promise.
   */
  default void connect(
      ChannelHandlerContext ctx,
      SocketAddress remoteAddress,
      @Nullable SocketAddress localAddress,
      ChannelPromise promise)
      throws Exception {
    ctx.connect(remoteAddress, localAddress, promise);
  }

  /** Intercepts a UDP channel's disconnect. On a stream, {@link #close} is called instead. */
  default void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    ctx.disconnect(promise);
  }

  /**
   * Intercepts a request to close. It is not called for every close, such as one after a reset, so
   * clean up in {@code channelInactive} or {@code handlerRemoved}.
   */
  default void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    ctx.close(promise);
  }

  /** Intercepts {@link ChannelOutboundInvoker#deregister()}. Pass it on or complete the promise. */
  default void deregister(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    ctx.deregister(promise);
  }

  /** Intercepts a request for input, which the channel makes by itself while auto-read is on. */
  default void read(ChannelHandlerContext ctx) throws Exception {
    ctx.read();
  }

  /**
   * Intercepts a write, and owns the message even if it throws. Pass on the message, or what it
   * becomes, with the same promise; or else release it and complete the promise.
   */
  default void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    ctx.write(message, promise);
  }

  /**
   * Intercepts a flush. A handler that holds writes back passes them on first, and then the flush.
   */
  default void flush(ChannelHandlerContext ctx) throws Exception {
    ctx.flush();
  }
}
