package io.eddy.channel;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.util.AttributeMap;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A connection or a listening socket, with its pipeline. Its operations start at the tail. Any
 * thread may call it, and a write takes over its message.
 */
public interface Channel extends AttributeMap, ChannelOutboundInvoker, Comparable<Channel> {
  ChannelId id();

  /** Throws {@link IllegalStateException} until the channel has been given a loop. */
  EventLoop eventLoop();

  /** The listener that accepted this channel, if any. */
  @Nullable Channel parent();

  ChannelConfig config();

  ChannelPipeline pipeline();

  ChannelMetadata metadata();

  /** False from the moment that closing begins. */
  boolean isOpen();

  boolean isRegistered();

  /** Whether it is connected or listening, and open. */
  boolean isActive();

  @Nullable SocketAddress localAddress();

  @Nullable SocketAddress remoteAddress();

  /** Succeeds once the channel has closed, for whatever reason. */
  ChannelFuture closeFuture();

  /** False from when queued writes pass the high water mark until they fall below the low one. */
  boolean isWritable();

  long bytesBeforeUnwritable();

  long bytesBeforeWritable();

  default ByteBufAllocator alloc() {
    return config().getAllocator();
  }

  default <T> @Nullable T getOption(ChannelOption<T> option) {
    return config().getOption(option);
  }

  default <T> boolean setOption(ChannelOption<T> option, T value) {
    return config().setOption(option, value);
  }

  @Override
  default Channel read() {
    pipeline().read();
    return this;
  }

  @Override
  default Channel flush() {
    pipeline().flush();
    return this;
  }

  @Override
  default ChannelFuture bind(SocketAddress localAddress, ChannelPromise promise) {
    return pipeline().bind(localAddress, promise);
  }

  @Override
  default ChannelFuture connect(
      SocketAddress remoteAddress, @Nullable SocketAddress localAddress, ChannelPromise promise) {
    return pipeline().connect(remoteAddress, localAddress, promise);
  }

  @Override
  default ChannelFuture disconnect(ChannelPromise promise) {
    return pipeline().disconnect(promise);
  }

  @Override
  default ChannelFuture close(ChannelPromise promise) {
    return pipeline().close(promise);
  }

  @Override
  default ChannelFuture deregister(ChannelPromise promise) {
    return pipeline().deregister(promise);
  }

  @Override
  default ChannelFuture write(Object message, ChannelPromise promise) {
    return pipeline().write(message, promise);
  }

  @Override
  default ChannelFuture writeAndFlush(Object message, ChannelPromise promise) {
    return pipeline().writeAndFlush(message, promise);
  }
}
