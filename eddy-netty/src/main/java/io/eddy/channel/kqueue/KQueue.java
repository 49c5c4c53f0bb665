package io.eddy.channel.kqueue;

/** Tells a program that chooses between transports to take another. Any thread may call it. */
public final class KQueue {
  private KQueue() {}

  public static boolean isAvailable() {
    return false;
  }

  public static Throwable unavailabilityCause() {
    return new UnsupportedOperationException("Eddy has no kqueue driver. Use the selector.");
  }

  @SuppressWarnings("DoNotCallSuggester")
  public static void ensureAvailability() {
    throw (Error)
        new UnsatisfiedLinkError("kqueue is not available").initCause(unavailabilityCause());
  }

  public static boolean isTcpFastOpenClientSideAvailable() {
    return false;
  }

  public static boolean isTcpFastOpenServerSideAvailable() {
    return false;
  }
}
