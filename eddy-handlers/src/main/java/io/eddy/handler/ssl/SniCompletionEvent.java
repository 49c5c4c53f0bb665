package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Fired once the host name that a client asks for has been looked up, or could not be. Immutable.
 */
public final class SniCompletionEvent extends SslCompletionEvent {
  private final @Nullable String hostname;

  public SniCompletionEvent(@Nullable String hostname) {
    super(null);
    this.hostname = hostname;
  }

  public SniCompletionEvent(@Nullable String hostname, Throwable cause) {
    super(requireNonNull(cause, "cause"));
    this.hostname = hostname;
  }

  public SniCompletionEvent(Throwable cause) {
    this(null, cause);
  }

  /** Null if the client named no host. */
  public @Nullable String hostname() {
    return hostname;
  }
}
