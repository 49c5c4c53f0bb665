package io.eddy.channel;

/** Receives events, on its context's executor. It owns each message that it is given. */
public interface ChannelInboundHandler extends ChannelHandler {
  void channelRegistered(ChannelHandlerContext ctx) throws Exception;

  void channelUnregistered(ChannelHandlerContext ctx) throws Exception;

  void channelActive(ChannelHandlerContext ctx) throws Exception;

  void channelInactive(ChannelHandlerContext ctx) throws Exception;

  void userEventTriggered(ChannelHandlerContext ctx, Object event) throws Exception;

  void channelRead(ChannelHandlerContext ctx, Object message) throws Exception;

  void channelReadComplete(ChannelHandlerContext ctx) throws Exception;

  void channelWritabilityChanged(ChannelHandlerContext ctx) throws Exception;
}
