package io.eddy.channel;

/**
 * A base for a handler that sees both events and operations. It passes on whatever you do not
 * override, and runs on its context's executor. An override of {@code channelRead} or {@code write}
 * owns the message, and must release it or hand it on.
 */
public class ChannelDuplexHandler extends ChannelInboundHandlerAdapter
    implements ChannelOutboundHandler {
  public ChannelDuplexHandler() {}
}
