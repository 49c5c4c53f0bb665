package io.eddy.channel;

import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Intercepts operations, on its context's executor. It must pass each promise on or complete it,
 * and pass each message on or release it. The pipeline skips the methods that it does not override.
 */
public interface ChannelOutboundHandler extends ChannelHandler {
  default void bind(ChannelHandlerContext ctx, SocketAddress localAddress, ChannelPromise promise)
      throws Exception {
    ctx.bind(localAddress, promise);
  }

  default void connect(
      ChannelHandlerContext ctx,
      SocketAddress remoteAddress,
      @Nullable SocketAddress localAddress,
      ChannelPromise promise)
      throws Exception {
    ctx.connect(remoteAddress, localAddress, promise);
  }

  default void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    ctx.disconnect(promise);
  }

  default void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    ctx.close(promise);
  }

  default void deregister(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception {
    ctx.deregister(promise);
  }

  default void read(ChannelHandlerContext ctx) throws Exception {
    ctx.read();
  }

  default void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    ctx.write(message, promise);
  }

  default void flush(ChannelHandlerContext ctx) throws Exception {
    ctx.flush();
  }
}
