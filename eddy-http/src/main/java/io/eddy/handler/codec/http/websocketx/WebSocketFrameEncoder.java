package io.eddy.handler.codec.http.websocketx;

import io.eddy.channel.ChannelOutboundHandler;

/**
 * Marks the handler that encodes frames. It runs on its context's executor, and releases what it
 * encodes.
 */
public interface WebSocketFrameEncoder extends ChannelOutboundHandler {}
