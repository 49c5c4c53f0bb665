package io.eddy.channel.internal;

import io.eddy.channel.ChannelHandlerContext;

/**
 * Marks an outbound handler that may have writes queued. When a channel closes by itself, or shuts
 * down its output, it starts at the last such handler, so that those writes are sent first.
 */
public interface QueuesWrites {
  /**
   * Passes on every write so far, and then runs {@code next}. If this returns false, the channel
   * waits for an empty buffer instead, which an encoder further on would turn into a message.
   */
  default boolean afterQueuedWrites(ChannelHandlerContext ctx, Runnable next) {
    return false;
  }
}
