package io.eddy.channel;

import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Intercepts operations, on its context's executor. It must pass each promise on or complete it,
 * and pass each message on or release it.
 */
public interface ChannelOutboundHandler extends ChannelHandler {
  void bind(ChannelHandlerContext ctx, SocketAddress localAddress, ChannelPromise promise)
      throws Exception;

  void connect(
      ChannelHandlerContext ctx,
      SocketAddress remoteAddress,
      @Nullable SocketAddress localAddress,
      ChannelPromise promise)
      throws Exception;

  void disconnect(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception;

  void close(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception;

  void deregister(ChannelHandlerContext ctx, ChannelPromise promise) throws Exception;

  void read(ChannelHandlerContext ctx) throws Exception;

  void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) throws Exception;

  void flush(ChannelHandlerContext ctx) throws Exception;
}
