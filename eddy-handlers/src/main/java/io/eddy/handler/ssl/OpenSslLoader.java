package io.eddy.handler.ssl;

import io.eddy.handler.ssl.internal.OpenSslProvider;
import io.eddy.util.internal.Log;
import io.eddy.util.internal.Simulator;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Finds {@code eddy-openssl}, and decides whether it is the default. Any thread may call it. */
final class OpenSslLoader {
  static final String SWITCH = "io.eddy.openssl";

  private static final @Nullable OpenSslProvider MODULE = findModule();
  private static final AtomicBoolean FALLBACK_LOGGED = new AtomicBoolean();

  private OpenSslLoader() {}

  private static @Nullable OpenSslProvider findModule() {
    try {
      return ServiceLoader.load(OpenSslProvider.class, OpenSslLoader.class.getClassLoader())
          .findFirst()
          .orElse(null);
    } catch (ServiceConfigurationError stripped) {
      // A tool that minimises jars has kept the service's file, but not its class.
      new Log(SslContext.class).debug("The OpenSSL provider is missing", stripped);
      return null;
    }
  }

  /** Why OpenSSL is not offered to programs that leave the choice open. The bridge replaces it. */
  static @Nullable String whyOff() {
    return "false".equals(System.getProperty(SWITCH)) ? "-D" + SWITCH + "=false is set" : null;
  }

  /** Null if a program that asks should be told to use OpenSSL. */
  static @Nullable Throwable unavailability() {
    String off = whyOffHere();
    return off == null
        ? loadFailure()
        : new UnsupportedOperationException("OpenSSL is off: " + off);
  }

  private static @Nullable String whyOffHere() {
    return Simulator.current() == null ? whyOff() : "a simulation cannot replay its random numbers";
  }

  private static @Nullable Throwable loadFailure() {
    return MODULE == null
        ? new UnsupportedOperationException(
            "The OpenSSL provider needs the dependency io.eddy:eddy-openssl")
        : MODULE.load();
  }

  static SslProvider defaultProvider() {
    if (MODULE == null || whyOffHere() != null) return SslProvider.JDK;
    Throwable failure = MODULE.load();
    if (failure == null) return SslProvider.OPENSSL;
    if (FALLBACK_LOGGED.compareAndSet(false, true))
      new Log(SslContext.class)
          .info("TLS falls back to the JDK's provider. " + failure.getMessage());
    return SslProvider.JDK;
  }

  /** For a program that has named the provider, which it gets even where it is not the default. */
  static OpenSslProvider require() throws SSLException {
    Throwable failure = loadFailure();
    if (failure == null && MODULE != null) return MODULE;
    throw new SSLException(
        "SslProvider.OPENSSL cannot be used. " + (failure == null ? "" : failure.getMessage()),
        failure);
  }

  /** Null unless it is available. */
  static @Nullable OpenSslProvider available() {
    return unavailability() == null ? MODULE : null;
  }
}
