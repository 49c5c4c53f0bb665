package io.eddy.channel;

/**
 * Passes an event towards the tail, to the next inbound handler, which then owns its message. Any
 * thread may call it.
 */
public interface ChannelInboundInvoker {
  ChannelInboundInvoker fireChannelRegistered();

  ChannelInboundInvoker fireChannelUnregistered();

  ChannelInboundInvoker fireChannelActive();

  ChannelInboundInvoker fireChannelInactive();

  ChannelInboundInvoker fireExceptionCaught(Throwable cause);

  ChannelInboundInvoker fireUserEventTriggered(Object event);

  ChannelInboundInvoker fireChannelRead(Object message);

  ChannelInboundInvoker fireChannelReadComplete();

  ChannelInboundInvoker fireChannelWritabilityChanged();
}
