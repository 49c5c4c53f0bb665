package io.eddy.channel.nio;

import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import org.jspecify.annotations.Nullable;

/** Serves a JDK channel of the user's own on an {@link NioEventLoop}, on that loop's thread. */
public interface NioTask<C extends SelectableChannel> {
  /**
   * Called when the key has ready operations. To stop, cancel the key or close the channel.
   * Throwing stops it too.
   */
  void channelReady(C channel, SelectionKey key) throws Exception;

  /** Called once, with what {@link #channelReady} threw if that was the reason. */
  void channelUnregistered(C channel, @Nullable Throwable cause) throws Exception;
}
