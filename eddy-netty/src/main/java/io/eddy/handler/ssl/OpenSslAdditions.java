package io.eddy.handler.ssl;

import io.eddy.bridge.build.AddsTo;
import java.util.Set;

/** More answers to the effect that there is no OpenSSL. */
@AddsTo(OpenSsl.class)
final class OpenSslAdditions {
  private OpenSslAdditions() {}

  public static Set<String> availableCipherSuites() {
    return Set.of();
  }

  public static Set<String> availableOpenSslCipherSuites() {
    return Set.of();
  }

  public static Set<String> availableJavaCipherSuites() {
    return Set.of();
  }

  public static boolean isCipherSuiteAvailable(String name) {
    return false;
  }

  public static boolean supportsKeyManagerFactory() {
    return false;
  }

  public static boolean supportsHostnameValidation() {
    return false;
  }

  @SuppressWarnings("DoNotCallSuggester")
  public static void ensureAvailability() {
    throw (Error)
        new UnsatisfiedLinkError("OpenSSL is not available")
            .initCause(OpenSsl.unavailabilityCause());
  }
}
