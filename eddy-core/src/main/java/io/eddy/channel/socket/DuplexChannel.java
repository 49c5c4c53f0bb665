package io.eddy.channel.socket;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelPromise;

/**
 * A stream whose two directions can end separately. Any thread may call it, and a write takes over
 * its message.
 */
public interface DuplexChannel extends Channel {
  /** Whether the input has ended, at either end's wish, or the channel is not active. */
  boolean isInputShutdown();

  /** Discards further input, and acts as if the peer had ended it. */
  default ChannelFuture shutdownInput() {
    return shutdownInput(newPromise());
  }

  /** Like {@link #shutdownInput()}, and completes the given promise. */
  ChannelFuture shutdownInput(ChannelPromise promise);

  /** Whether the output has been shut down, or the channel is not active. */
  boolean isOutputShutdown();

  /**
   * Sends everything that was written, flushed or not, and then tells the peer that no more will
   * come. Reading goes on, and later writes fail. The future fails if the channel is not connected.
   */
  default ChannelFuture shutdownOutput() {
    return shutdownOutput(newPromise());
  }

  /** Like {@link #shutdownOutput()}, and completes the given promise. */
  ChannelFuture shutdownOutput(ChannelPromise promise);

  default boolean isShutdown() {
    return isInputShutdown() && isOutputShutdown();
  }

  /** Shuts down the output, and then the input. */
  default ChannelFuture shutdown() {
    return shutdown(newPromise());
  }

  /** Like {@link #shutdown()}, and completes the given promise. */
  default ChannelFuture shutdown(ChannelPromise promise) {
    shutdownOutput()
        .addListener(output -> {
          Throwable failure = output.cause();
          if (failure == null) shutdownInput(promise);
          else promise.tryFailure(failure);
        });
    return promise;
  }
}
