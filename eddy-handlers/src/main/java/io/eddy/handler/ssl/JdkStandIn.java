package io.eddy.handler.ssl;

import java.security.GeneralSecurityException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Makes the engines of a context that took OpenSSL by default, and is then used in a simulation,
 * which cannot replay OpenSSL's random numbers. Any thread may call it.
 */
final class JdkStandIn {
  private final KeyManager @Nullable [] keys;
  private final TrustManager @Nullable [] trust;
  private @Nullable SSLContext context; // guarded by this

  JdkStandIn(KeyManager @Nullable [] keys, TrustManager @Nullable [] trust) {
    this.keys = keys;
    this.trust = trust;
  }

  /** {@code limits} has the size and the timeout for the cache of sessions. */
  synchronized SSLEngine newEngine(
      @Nullable String peerHost, int peerPort, SSLSessionContext limits) {
    if (context == null) context = newContext(limits);
    return context.createSSLEngine(peerHost, peerPort);
  }

  private SSLContext newContext(SSLSessionContext limits) {
    try {
      SSLContext fresh = SSLContext.getInstance("TLS");
      fresh.init(keys, trust, null);
      copy(limits, fresh.getClientSessionContext());
      copy(limits, fresh.getServerSessionContext());
      return fresh;
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException("The JDK's TLS cannot be set up for a simulation", failure);
    }
  }

  private static void copy(SSLSessionContext limits, SSLSessionContext sessions) {
    sessions.setSessionCacheSize(limits.getSessionCacheSize());
    sessions.setSessionTimeout(limits.getSessionTimeout());
  }
}
