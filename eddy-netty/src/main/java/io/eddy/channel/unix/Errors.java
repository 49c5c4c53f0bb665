package io.eddy.channel.unix;

import java.io.IOException;

/** For code that looks for the native transports' exception. Eddy's drivers throw the JDK's. */
public final class Errors {
  private Errors() {}

  /** A failed system call. */
  public static final class NativeIoException extends IOException {
    private static final long serialVersionUID = 1;

    private final int expectedErr;

    public NativeIoException(String call, int expectedErr) {
      super(call + "(..) failed with error " + expectedErr);
      this.expectedErr = expectedErr;
    }

    /** The error number, negated. */
    public int expectedErr() {
      return expectedErr;
    }
  }
}
