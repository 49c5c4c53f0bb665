package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

/** Fired once, when the handshake has succeeded or failed. Immutable. */
public final class SslHandshakeCompletionEvent extends SslCompletionEvent {
  public static final SslHandshakeCompletionEvent SUCCESS = new SslHandshakeCompletionEvent();

  private SslHandshakeCompletionEvent() {
    super(null);
  }

  public SslHandshakeCompletionEvent(Throwable cause) {
    super(requireNonNull(cause, "cause"));
  }
}
