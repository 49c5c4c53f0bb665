package io.eddy.handler.codec.http.websocketx;

import io.eddy.channel.ChannelInboundHandler;

/**
 * Marks the handler that decodes frames. It runs on its context's executor, and the next handler
 * owns each frame.
 */
public interface WebSocketFrameDecoder extends ChannelInboundHandler {}
