package io.eddy.util.internal;

/** For code that catches it. Eddy never throws it: a full pool falls back to the heap. */
public final class OutOfDirectMemoryError extends OutOfMemoryError {
  private static final long serialVersionUID = 1;

  private OutOfDirectMemoryError() {}
}
