package io.eddy.channel;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.util.AttributeMap;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A connection or a listening socket, with its pipeline of handlers. Any thread may call it.
 *
 * <p>Operations return at once, with a future for their outcome. Those called here pass through
 * every outbound handler, from the last to the first. A write takes over its message, and releases
 * it whether or not it is sent.
 *
 * {@snippet :
 * channel.writeAndFlush(Unpooled.copiedBuffer("bye\n", UTF_8)).addListener(sent -> {
 *   if (!sent.isSuccess()) sent.cause().printStackTrace();
 * });
 * channel.close(); // sends what was written first
 * }
 */
public interface Channel extends AttributeMap, ChannelOutboundInvoker, Comparable<Channel> {
  ChannelId id();

  /**
   * The loop that does this channel's I/O and runs its handlers.
   *
   * @throws IllegalStateException if the channel has never been registered
   */
  EventLoop eventLoop();

  /** The listener that accepted this channel, the connection that carries this stream, or null. */
  @Nullable Channel parent();

  ChannelConfig config();

  ChannelPipeline pipeline();

  ChannelMetadata metadata();

  /** True from when the channel is made until it begins to close. */
  boolean isOpen();

  /** Whether a loop is serving the channel now. */
  boolean isRegistered();

  /** Whether it is connected or listening, and open. */
  boolean isActive();

  /** The address that the channel is bound to, or null if it has not been bound. */
  @Nullable SocketAddress localAddress();

  /** The peer's address, or null if the channel has not been connected. */
  @Nullable SocketAddress remoteAddress();

  /** Succeeds once the channel has closed, for whatever reason. Asking for it closes nothing. */
  ChannelFuture closeFuture();

  /**
   * Whether the peer is keeping up. It turns false when queued writes pass the {@link
   * WriteBufferWaterMark high water mark}, and true again when they fall below the low one; {@code
   * channelWritabilityChanged} reports both. It is also false once the channel is closing.
   *
   * <p>An unwritable channel still queues writes. A producer that ignores this may be slowed when
   * memory runs short, or lose the channel to a {@link ChannelEvictedException}.
   */
  boolean isWritable();

  /** About how many more bytes would make the channel unwritable; 0 if it is already. */
  long bytesBeforeUnwritable();

  /**
   * About how many bytes must be sent before the channel is writable; 0 if it is already, and
   * {@code Long.MAX_VALUE} if it takes no more writes.
   */
  long bytesBeforeWritable();

  /** The allocator for buffers that will be written to this channel. */
  default ByteBufAllocator alloc() {
    return config().getAllocator();
  }

  /** The option's value, or null if this kind of channel has no such option. */
  default <T> @Nullable T getOption(ChannelOption<T> option) {
    return config().getOption(option);
  }

  /** Sets an option. Returns false if this kind of channel has no such option. */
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
