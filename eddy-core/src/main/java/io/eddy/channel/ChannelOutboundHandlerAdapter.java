package io.eddy.channel;

/**
 * Passes every operation on. It runs on its context's executor, and an override owns the message
 * that it is given. The pipeline skips the methods that a subclass does not override.
 */
public class ChannelOutboundHandlerAdapter extends ChannelHandlerAdapter
    implements ChannelOutboundHandler {
  public ChannelOutboundHandlerAdapter() {}
}
