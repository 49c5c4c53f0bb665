package io.eddy.channel;

import org.jspecify.annotations.Nullable;

/** A channel could not be made or configured. */
public class ChannelException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ChannelException() {}

  public ChannelException(String message) {
    super(message);
  }

  public ChannelException(Throwable cause) {
    super(cause);
  }

  public ChannelException(String message, Throwable cause) {
    super(message, cause);
  }

  /** One that is {@code shared} keeps no stack trace and no suppressed exceptions. */
  protected ChannelException(@Nullable String message, @Nullable Throwable cause, boolean shared) {
    super(message, cause, !shared, !shared);
  }
}
