package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** How the decoding of a message went, for protocols that pass on malformed messages. Immutable. */
public class DecoderResult {
  public static final DecoderResult UNFINISHED = new DecoderResult(false);
  public static final DecoderResult SUCCESS = new DecoderResult(true);

  private final boolean finished;
  private final @Nullable Throwable cause;

  private DecoderResult(boolean finished) {
    this.finished = finished;
    this.cause = null;
  }

  /** A failure. */
  protected DecoderResult(Throwable cause) {
    this.finished = true;
    this.cause = requireNonNull(cause, "cause");
  }

  public static DecoderResult failure(Throwable cause) {
    return new DecoderResult(cause);
  }

  public boolean isFinished() {
    return finished;
  }

  public boolean isSuccess() {
    return finished && cause == null;
  }

  public boolean isFailure() {
    return cause != null;
  }

  /** Null unless this is a failure. */
  public @Nullable Throwable cause() {
    return cause;
  }

  @Override
  public String toString() {
    if (cause != null) return "failure(" + cause + ')';
    return finished ? "success" : "unfinished";
  }
}
