package io.eddy.handler.timeout;

/** What a {@link ReadTimeoutHandler} raises. */
public final class ReadTimeoutException extends TimeoutException {
  private static final long serialVersionUID = 1;
  private static final String MESSAGE = "Nothing was read within the ReadTimeoutHandler's time";

  @SuppressWarnings("StaticAssignmentOfThrowable") // Programs compare with it, and it has no trace.
  public static final ReadTimeoutException INSTANCE = new ReadTimeoutException(MESSAGE, true);

  public ReadTimeoutException() {
    this(MESSAGE);
  }

  public ReadTimeoutException(String message) {
    super(message);
  }

  private ReadTimeoutException(String message, boolean shared) {
    super(message, shared);
  }
}
