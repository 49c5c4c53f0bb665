package io.eddy.handler.ssl;

/**
 * Tells programs that choose between providers to take {@link SslProvider#JDK}. Any thread may call
 * it.
 */
public final class OpenSsl {
  private OpenSsl() {}

  public static boolean isAvailable() {
    return false;
  }

  public static Throwable unavailabilityCause() {
    return new UnsupportedOperationException(
        "Eddy has no OpenSSL provider. Use SslProvider.JDK, which is the default.");
  }

  public static boolean isOcspSupported() {
    return false;
  }

  /** -1, for none. */
  public static int version() {
    return -1;
  }
}
