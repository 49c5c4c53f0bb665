package io.eddy.internal.pipeline;

import io.eddy.channel.ChannelHandlerContext;

/** A handler that keeps whole messages between its calls. */
public interface HoldsMessages {
  /**
   * Runs on the handler's executor when TLS starts in front of it. Drops what came as plain text,
   * and returns whether there was any.
   */
  boolean dropEarlyMessages(ChannelHandlerContext ctx);
}
