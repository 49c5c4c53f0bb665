package io.eddy.channel;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.util.Attribute;
import io.eddy.util.AttributeKey;
import io.eddy.util.AttributeMap;
import io.eddy.util.concurrent.EventExecutor;

/**
 * A handler's place in a pipeline. What it fires or writes starts at the neighbouring handler,
 * which then owns it. Any thread may call it.
 */
public interface ChannelHandlerContext
    extends AttributeMap, ChannelInboundInvoker, ChannelOutboundInvoker {
  Channel channel();

  ChannelPipeline pipeline();

  /** Where the handler's methods run. */
  EventExecutor executor();

  String name();

  ChannelHandler handler();

  boolean isRemoved();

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
