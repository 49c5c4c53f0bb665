package io.eddy.handler.ssl;

import org.jspecify.annotations.Nullable;

/** A user event that tells how a stage of TLS ended. Immutable. */
public abstract class SslCompletionEvent {
  private final @Nullable Throwable cause;

  SslCompletionEvent(@Nullable Throwable cause) {
    this.cause = cause;
  }

  public final boolean isSuccess() {
    return cause == null;
  }

  public final @Nullable Throwable cause() {
    return cause;
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + '(' + (cause == null ? "SUCCESS" : cause) + ')';
  }
}
