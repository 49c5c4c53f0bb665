package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

/**
 * Fired once, when the input ends. It is a success only if the peer's {@code close_notify} came;
 * otherwise what was read may have been cut short. Immutable.
 */
public final class SslCloseCompletionEvent extends SslCompletionEvent {
  public static final SslCloseCompletionEvent SUCCESS = new SslCloseCompletionEvent();

  private SslCloseCompletionEvent() {
    super(null);
  }

  public SslCloseCompletionEvent(Throwable cause) {
    super(requireNonNull(cause, "cause"));
  }
}
