package io.eddy.channel;

/**
 * Passes events to the next inbound handler: from a context, the one after it, and from a pipeline,
 * the first. Any thread may call it. On the channel's loop, a handler that runs there is called
 * before the method returns; from another thread the event is queued, in order. What the handler
 * throws goes to {@code exceptionCaught}, and not to the caller.
 */
public interface ChannelInboundInvoker {
  /** Calls the next handler's {@link ChannelInboundHandler#channelRegistered}. */
  ChannelInboundInvoker fireChannelRegistered();

  /** Calls the next handler's {@link ChannelInboundHandler#channelUnregistered}. */
  ChannelInboundInvoker fireChannelUnregistered();

  /** Calls the next handler's {@link ChannelInboundHandler#channelActive}. */
  ChannelInboundInvoker fireChannelActive();

  /** Calls the next handler's {@link ChannelInboundHandler#channelInactive}. */
  ChannelInboundInvoker fireChannelInactive();

  /**
   * Calls the next handler's {@link ChannelHandler#exceptionCaught}. With none left, it is logged.
   */
  ChannelInboundInvoker fireExceptionCaught(Throwable cause);

  /**
   * Calls the next handler's {@link ChannelInboundHandler#userEventTriggered}, which takes the
   * event over.
   */
  ChannelInboundInvoker fireUserEventTriggered(Object event);

  /**
   * Gives the message to the next handler's {@link ChannelInboundHandler#channelRead}, so the
   * caller must not use or release it afterwards. With no handler left, it is released.
   */
  ChannelInboundInvoker fireChannelRead(Object message);

  /** Calls the next handler's {@link ChannelInboundHandler#channelReadComplete}. */
  ChannelInboundInvoker fireChannelReadComplete();

  /** Calls the next handler's {@link ChannelInboundHandler#channelWritabilityChanged}. */
  ChannelInboundInvoker fireChannelWritabilityChanged();
}
