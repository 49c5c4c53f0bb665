package io.eddy.channel;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.util.Attribute;
import io.eddy.util.AttributeKey;
import io.eddy.util.AttributeMap;
import io.eddy.util.concurrent.EventExecutor;

/**
 * A handler's place in a pipeline, through which it reaches its neighbours. Any thread may call it,
 * and a handler may keep it for later.
 *
 * <p>An event that is fired here goes to the next inbound handler after this one. An operation,
 * such as a write, goes to the nearest outbound handler before this one, whereas the same call on
 * {@link #channel()} starts at the end of the pipeline. Either way, the receiver takes over the
 * message.
 */
public interface ChannelHandlerContext
    extends AttributeMap, ChannelInboundInvoker, ChannelOutboundInvoker {
  Channel channel();

  ChannelPipeline pipeline();

  /**
   * Where the handler's methods run: the channel's loop, unless the handler was added with an
   * executor. Tasks and timers that run here may use the handler's state without locks.
   */
  EventExecutor executor();

  /** The handler's name, unique in its pipeline. One is generated if none was given. */
  String name();

  ChannelHandler handler();

  /** Whether the handler has left the pipeline. What it fires or writes is still passed on. */
  boolean isRemoved();

  /** The channel's allocator, for buffers that the handler will write or fire. */
  default ByteBufAllocator alloc() {
    return channel().alloc();
  }

  @Override
  default <T> Attribute<T> attr(AttributeKey<T> key) {
    return channel().attr(key);
  }

  @Override
  default <T> boolean hasAttr(AttributeKey<T> key) {
    return channel().hasAttr(key);
  }

  @Override
  ChannelHandlerContext fireChannelRegistered();

  @Override
  ChannelHandlerContext fireChannelUnregistered();

  @Override
  ChannelHandlerContext fireChannelActive();

  @Override
  ChannelHandlerContext fireChannelInactive();

  @Override
  ChannelHandlerContext fireExceptionCaught(Throwable cause);

  @Override
  ChannelHandlerContext fireUserEventTriggered(Object event);

  @Override
  ChannelHandlerContext fireChannelRead(Object message);

  @Override
  ChannelHandlerContext fireChannelReadComplete();

  @Override
  ChannelHandlerContext fireChannelWritabilityChanged();

  @Override
  ChannelHandlerContext read();

  @Override
  ChannelHandlerContext flush();

  /** Its listeners run on this context's executor. */
  @Override
  default ChannelProgressivePromise newProgressivePromise() {
    return new DefaultChannelProgressivePromise(channel(), executor());
  }
}
