package io.eddy.handler.ssl.internal;

import io.eddy.handler.ssl.OpenSslEngine;
import io.eddy.handler.ssl.OpenSslSessionContext;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** The service that {@code eddy-openssl} provides. Any thread may call it. */
public interface OpenSslProvider {
  /** A server's one key, in place of a key manager. */
  record FixedKey(PrivateKey key, List<X509Certificate> chain) {}

  /** What a context's connections share. Null managers and no groups stand for the defaults. */
  record Settings(
      boolean client,
      @Nullable FixedKey fixedKey,
      @Nullable List<KeyManager> keys,
      @Nullable List<TrustManager> trust,
      List<String> cipherSuites,
      List<String> groups,
      boolean ocsp) {}

  /** The native side of a context. */
  interface Context {
    /** For a server, it is an {@code OpenSslServerSessionContext}. */
    OpenSslSessionContext sessions();

    OpenSslEngine newEngine(@Nullable String peerHost, int peerPort);

    /** Frees the context once its engines have been released. */
    void release();
  }

  /** Loads the library, or returns why it cannot be used. The other methods need it loaded. */
  @Nullable Throwable load();

  int version();

  String versionString();

  /** OpenSSL's name of each cipher suite that it has, by the standard name. */
  Map<String, String> cipherSuites();

  /** Those of the JDK's default suites that OpenSSL has, in the JDK's order. */
  List<String> defaultCipherSuites();

  Context newContext(Settings settings) throws SSLException;
}
