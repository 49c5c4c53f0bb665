package io.eddy.channel;

/** Passes everything on, on its context's executor. An override owns the message it is given. */
public class ChannelDuplexHandler extends ChannelInboundHandlerAdapter
    implements ChannelOutboundHandler {
  public ChannelDuplexHandler() {}
}
