package io.eddy.handler.ssl;

import io.eddy.handler.ssl.internal.OpenSslProvider;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says whether {@link SslProvider#OPENSSL} can be used, and what it has. The first call loads the
 * system's libssl. Any thread may call it.
 */
public final class OpenSsl {
  private OpenSsl() {}

  /**
   * Whether {@code eddy-openssl} is there, has native access, and has found libssl 3.0 or later. It
   * is false inside a simulation, and with {@code -Dio.eddy.openssl=false}.
   */
  public static boolean isAvailable() {
    return unavailabilityCause() == null;
  }

  /** Why it is not available, with the remedy, or null if it is. */
  public static @Nullable Throwable unavailabilityCause() {
    return OpenSslLoader.unavailability();
  }

  /** Throws an {@link UnsatisfiedLinkError} that says why, unless it is available. */
  public static void ensureAvailability() {
    Throwable cause = unavailabilityCause();
    if (cause != null) throw (Error) new UnsatisfiedLinkError(cause.getMessage()).initCause(cause);
  }

  /** The same as {@link #isAvailable}, since every version that Eddy takes has ALPN. */
  public static boolean isAlpnSupported() {
    return isAvailable();
  }

  /** The same as {@link #isAvailable}. See {@link SslContextBuilder#enableOcsp}. */
  public static boolean isOcspSupported() {
    return isAvailable();
  }

  /** The same as {@link #isAvailable}: the provider takes its keys from any key manager. */
  public static boolean supportsKeyManagerFactory() {
    return isAvailable();
  }

  /** The same as {@link #isAvailable}: names are checked as they are on the JDK's provider. */
  public static boolean supportsHostnameValidation() {
    return isAvailable();
  }

  /** OpenSSL's version number, such as {@code 0x30500000} for 3.5.0, or -1 if it is unavailable. */
  public static int version() {
    OpenSslProvider openssl = OpenSslLoader.available();
    return openssl == null ? -1 : openssl.version();
  }

  /** Such as {@code OpenSSL 3.5.0 8 Apr 2025}, or null if it is unavailable. */
  public static @Nullable String versionString() {
    OpenSslProvider openssl = OpenSslLoader.available();
    return openssl == null ? null : openssl.versionString();
  }

  /** The standard names of its cipher suites, such as {@code TLS_AES_128_GCM_SHA256}. */
  public static Set<String> availableJavaCipherSuites() {
    return suites().keySet();
  }

  /** Its own names for them, such as {@code ECDHE-RSA-AES128-GCM-SHA256}. */
  public static Set<String> availableOpenSslCipherSuites() {
    return Collections.unmodifiableSet(new LinkedHashSet<>(suites().values()));
  }

  /** The names of both kinds, all of which {@link SslContextBuilder#ciphers} takes. */
  public static Set<String> availableCipherSuites() {
    Set<String> names = new LinkedHashSet<>(suites().keySet());
    names.addAll(suites().values());
    return Collections.unmodifiableSet(names);
  }

  /** Whether it has the cipher suite, by a name of either kind. */
  public static boolean isCipherSuiteAvailable(String name) {
    return suites().containsKey(name) || suites().containsValue(name);
  }

  private static Map<String, String> suites() {
    OpenSslProvider openssl = OpenSslLoader.available();
    return openssl == null ? Map.of() : openssl.cipherSuites();
  }
}
