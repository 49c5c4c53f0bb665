package io.eddy.handler.ssl;

import org.jspecify.annotations.Nullable;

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

  public static boolean isAlpnSupported() {
    return false;
  }

  public static boolean isOcspSupported() {
    return false;
  }

  /** -1, for none. */
  public static int version() {
    return -1;
  }

  /** Null, for none. */
  public static @Nullable String versionString() {
    return null;
  }
}
