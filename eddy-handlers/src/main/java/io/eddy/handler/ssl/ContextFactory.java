package io.eddy.handler.ssl;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.handler.ssl.internal.OpenSslProvider;
import io.eddy.util.ReferenceCountUtil;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Chooses the provider for some settings, and makes its context. */
final class ContextFactory {
  private ContextFactory() {}

  static SslContext build(ContextSettings settings) throws SSLException {
    SslProvider provider = choose(settings);
    SslContext built;
    try {
      built = provider == SslProvider.JDK ? onJdk(settings) : onOpenSsl(settings, provider);
    } catch (SSLException clear) {
      throw clear;
    } catch (GeneralSecurityException | IOException failure) {
      throw new SSLException("TLS cannot be set up: " + failure.getMessage(), failure);
    }
    SSLSessionContext sessions = built.sessionContext();
    if (settings.sessionCacheSize > 0)
      sessions.setSessionCacheSize(Math.clamp(settings.sessionCacheSize, 0, Integer.MAX_VALUE));
    if (settings.sessionTimeout > 0)
      sessions.setSessionTimeout(Math.clamp(settings.sessionTimeout, 0, Integer.MAX_VALUE));
    return built;
  }

  /** A setting that only the JDK can honour chooses it, unless the program has named a provider. */
  private static SslProvider choose(ContextSettings settings) {
    if (settings.provider != null) return settings.provider;
    boolean needsJdk =
        settings.contextProvider != null
            || settings.random != null
            || settings.keyIsSealed()
            || (settings.identity != null && settings.identity.isSignedWithSha1());
    return needsJdk ? SslProvider.JDK : OpenSslLoader.defaultProvider();
  }

  private static SslContext onJdk(ContextSettings settings)
      throws GeneralSecurityException, IOException {
    if (settings.ocsp)
      throw new IllegalArgumentException(
          "enableOcsp needs the OpenSSL provider, which comes with eddy-openssl. For the JDK's stapling, set jdk.tls.server.enableStatusRequestExtension.");
    SSLContext context =
        settings.contextProvider == null
            ? SSLContext.getInstance("TLS")
            : SSLContext.getInstance("TLS", settings.contextProvider);
    context.init(settings.keyManagers(), settings.trustManagers(), settings.random);
    return new JdkSslContext(context, settings);
  }

  private static SslContext onOpenSsl(ContextSettings settings, SslProvider kind)
      throws GeneralSecurityException, IOException {
    OpenSslProvider openssl = OpenSslLoader.require();
    if (settings.contextProvider != null)
      throw new IllegalArgumentException("sslContextProvider needs SslProvider.JDK, not " + kind);
    if (settings.keyIsSealed())
      throw new SSLException(
          "The private key cannot be exported, so OpenSSL cannot use it. Use SslProvider.JDK.");
    Map<String, String> suites = openssl.cipherSuites();
    var setup =
        new EngineSetup(
            settings,
            EngineSetup.CURRENT_PROTOCOLS,
            settings.cipherFilter.filterCipherSuites(
                standardNames(settings.ciphers, suites),
                openssl.defaultCipherSuites(),
                suites.keySet()));
    for (String suite : setup.cipherSuites()) {
      if (!suites.containsKey(suite) && !suite.endsWith("_SCSV"))
        throw new SSLException("OpenSSL has no cipher suite " + suite);
    }
    KeyManager[] keys = settings.keyManagers();
    TrustManager[] trust = settings.trustManagers();
    // A client needs a manager even for one key, which the server may not want.
    Identity fixed = settings.client ? null : settings.identity;
    OpenSslProvider.Context context =
        openssl.newContext(
            new OpenSslProvider.Settings(
                settings.client,
                fixed == null ? null : new OpenSslProvider.FixedKey(fixed.key(), fixed.chain()),
                fixed == null ? listOf(keys) : null,
                listOf(trust),
                setup.cipherSuites(),
                settings.groups,
                settings.ocsp));
    ReferenceCountedOpenSslContext built = wrap(context, setup, kind);
    if (settings.provider == null) built.inSimulations = new JdkStandIn(keys, trust);
    try {
      // A wrong name should fail now, and not on each connection.
      ReferenceCountUtil.release(built.newEngine(ByteBufAllocator.DEFAULT));
    } catch (RuntimeException unfit) {
      built.release();
      throw unfit;
    }
    return built;
  }

  private static ReferenceCountedOpenSslContext wrap(
      OpenSslProvider.Context context, EngineSetup setup, SslProvider kind) {
    if (kind == SslProvider.OPENSSL)
      return setup.client
          ? new OpenSslClientContext(context, setup)
          : new OpenSslServerContext(context, setup);
    return setup.client
        ? new ReferenceCountedOpenSslClientContext(context, setup)
        : new ReferenceCountedOpenSslServerContext(context, setup);
  }

  /** Programs that are written for OpenSSL also use its own names. */
  private static @Nullable List<String> standardNames(
      @Nullable List<String> names, Map<String, String> suites) {
    if (names == null) return null;
    Map<String, String> standard = new HashMap<>();
    suites.forEach((name, alias) -> standard.put(alias, name));
    return names.stream().map(name -> standard.getOrDefault(name, name)).toList();
  }

  private static <T> @Nullable List<T> listOf(T @Nullable [] managers) {
    return managers == null ? null : List.of(managers);
  }
}
