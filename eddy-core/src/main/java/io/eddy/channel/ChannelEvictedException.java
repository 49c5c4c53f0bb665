package io.eddy.channel;

import java.nio.channels.ClosedChannelException;

/**
 * Eddy closed a channel to keep its unsent writes or unhandled input from exhausting memory. It
 * comes to {@code exceptionCaught}, and fails the unsent writes and any later ones. The usual cause
 * is writing to a peer that does not read, without checking {@link Channel#isWritable}.
 */
public final class ChannelEvictedException extends ClosedChannelException {
  private static final long serialVersionUID = 1;

  private final String message;

  public ChannelEvictedException(String message) {
    this.message = message;
  }

  @Override
  public String getMessage() {
    return message;
  }
}
