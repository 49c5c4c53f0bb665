package io.eddy.channel.socket;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelPromise;

/**
 * A stream whose two directions can end separately. Any thread may call it, and a write takes over
 * its message.
 */
public interface DuplexChannel extends Channel {
  boolean isInputShutdown();

  /** Discards further input, and acts as if the peer had ended it. */
  default ChannelFuture shutdownInput() {
    return shutdownInput(newPromise());
  }

  ChannelFuture shutdownInput(ChannelPromise promise);

  boolean isOutputShutdown();

  /** Sends everything that was written, flushed or not, and then ends the output. */
  default ChannelFuture shutdownOutput() {
    return shutdownOutput(newPromise());
  }

  ChannelFuture shutdownOutput(ChannelPromise promise);

  default boolean isShutdown() {
    return isInputShutdown() && isOutputShutdown();
  }

  default ChannelFuture shutdown() {
    return shutdown(newPromise());
  }

  /** Shuts down the output, then the input. */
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
