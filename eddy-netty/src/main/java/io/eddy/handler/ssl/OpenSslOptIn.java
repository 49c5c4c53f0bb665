package io.eddy.handler.ssl;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import org.jspecify.annotations.Nullable;

/** The bridge always holds the provider, so a property does what adding the dependency would. */
@AddsTo(OpenSslLoader.class)
final class OpenSslOptIn {
  private OpenSslOptIn() {}

  @Replaces
  static @Nullable String whyOff() {
    String implied = String.valueOf(System.getProperty("io.eddy.openssl.library") != null);
    return System.getProperty("io.eddy.openssl", implied).equals("true")
        ? null
        : "on the bridge it needs -Dio.eddy.openssl=true";
  }
}
