package io.eddy.handler.timeout;

/** What a {@link WriteTimeoutHandler} raises. */
public final class WriteTimeoutException extends TimeoutException {
  private static final long serialVersionUID = 1;
  private static final String MESSAGE =
      "A write was not done within the WriteTimeoutHandler's time";

  @SuppressWarnings("StaticAssignmentOfThrowable") // Programs compare with it, and it has no trace.
  public static final WriteTimeoutException INSTANCE = new WriteTimeoutException(MESSAGE, true);

  public WriteTimeoutException() {
    this(MESSAGE);
  }

  public WriteTimeoutException(String message) {
    super(message);
  }

  private WriteTimeoutException(String message, boolean shared) {
    super(message, shared);
  }
}
