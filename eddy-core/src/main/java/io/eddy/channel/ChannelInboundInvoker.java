package io.eddy.channel;

/**
 * Passes an event to the next inbound handler, towards the tail of the pipeline. Any thread may
 * call it, and that handler owns the message.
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
