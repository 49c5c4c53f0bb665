package io.eddy.handler.timeout;

import io.eddy.channel.ChannelException;

/** A read or a write took too long. It has no stack trace, which would show only a timer. */
public class TimeoutException extends ChannelException {
  private static final long serialVersionUID = 1;

  TimeoutException(String message) {
    super(message);
  }

  /** An instance for everybody, which must not collect what its catchers add to it. */
  TimeoutException(String message, boolean shared) {
    super(message, null, shared);
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
