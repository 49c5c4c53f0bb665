package io.eddy.channel.socket;

import java.io.IOException;

/**
 * Fails the queued writes of a channel whose output has ended while the channel stays open, as it
 * does when a send fails with {@code AUTO_CLOSE} off. The cause is the send's failure.
 */
public final class ChannelOutputShutdownException extends IOException {
  private static final long serialVersionUID = 1;

  public ChannelOutputShutdownException(String message) {
    super(message);
  }

  public ChannelOutputShutdownException(String message, Throwable cause) {
    super(message, cause);
  }
}
