package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Builds an {@link SslContext}. By default only TLS 1.2 and 1.3 are on, and a client checks the
 * server's chain against the JDK's authorities, and its name against the host. One thread at a time
 * may use it.
 *
 * <p>Files and streams are PEM, and are read at once: an unfit one is an {@link
 * IllegalArgumentException} that says why. The caller closes streams. Null restores a default.
 */
public final class SslContextBuilder {
  /** Managers are made last, since that may depend on the type of key store. */
  private interface Managers<T> {
    T[] make() throws GeneralSecurityException, IOException;
  }

  private final boolean server;
  private final List<SNIServerName> serverNames = new ArrayList<>();
  private @Nullable Managers<KeyManager> keys;
  private @Nullable Managers<TrustManager> trust;
  private @Nullable SslProvider provider;
  private @Nullable Provider contextProvider;
  private @Nullable String keyStoreType;
  private @Nullable SecureRandom random;
  private @Nullable List<String> ciphers;
  private CipherSuiteFilter cipherFilter = IdentityCipherSuiteFilter.INSTANCE;
  private String @Nullable [] protocols;
  private @Nullable ApplicationProtocolConfig alpn;
  private ClientAuth clientAuth = ClientAuth.NONE;
  private @Nullable String endpointIdentification = JdkSslContext.CHECK_HOST_NAME;
  private long sessionCacheSize;
  private long sessionTimeout;
  private boolean startTls;
  private boolean ocsp;

  private SslContextBuilder(boolean server) {
    this.server = server;
  }

  public static SslContextBuilder forClient() {
    return new SslContextBuilder(false);
  }

  public static SslContextBuilder forServer(File chain, File key) {
    return forServer(chain, key, null);
  }

  public static SslContextBuilder forServer(File chain, File key, @Nullable String password) {
    return new SslContextBuilder(true).keyManager(chain, key, password);
  }

  public static SslContextBuilder forServer(InputStream chain, InputStream key) {
    return forServer(chain, key, null);
  }

  public static SslContextBuilder forServer(
      InputStream chain, InputStream key, @Nullable String password) {
    return new SslContextBuilder(true).keyManager(chain, key, password);
  }

  public static SslContextBuilder forServer(PrivateKey key, X509Certificate... chain) {
    return new SslContextBuilder(true).keyManager(key, chain);
  }

  public static SslContextBuilder forServer(
      PrivateKey key, Iterable<? extends X509Certificate> chain) {
    return new SslContextBuilder(true).keyManager(key, chain);
  }

  public static SslContextBuilder forServer(
      PrivateKey key, @Nullable String password, X509Certificate... chain) {
    return forServer(key, chain);
  }

  public static SslContextBuilder forServer(
      PrivateKey key, @Nullable String password, Iterable<? extends X509Certificate> chain) {
    return forServer(key, chain);
  }

  public static SslContextBuilder forServer(KeyManagerFactory factory) {
    return new SslContextBuilder(true).keyManager(factory);
  }

  public static SslContextBuilder forServer(KeyManager manager) {
    return new SslContextBuilder(true).keyManager(manager);
  }

  /** Takes the key and its chain from a {@code .p12} or {@code .pfx} file. */
  public static SslContextBuilder forServerPkcs12(File file, String password) {
    return new SslContextBuilder(true).keyManagerPkcs12(file, password);
  }

  // This side's key

  public SslContextBuilder keyManager(@Nullable File chain, @Nullable File key) {
    return keyManager(chain, key, null);
  }

  /** The chain starts with the key's own certificate. Both may be in the same file. */
  public SslContextBuilder keyManager(
      @Nullable File chain, @Nullable File key, @Nullable String password) {
    if (chain == null || key == null) return noKey(chain, key);
    return identity(Identity.of(PemFile.read(chain), PemFile.read(key), password));
  }

  public SslContextBuilder keyManager(@Nullable InputStream chain, @Nullable InputStream key) {
    return keyManager(chain, key, null);
  }

  public SslContextBuilder keyManager(
      @Nullable InputStream chain, @Nullable InputStream key, @Nullable String password) {
    if (chain == null || key == null) return noKey(chain, key);
    PemFile certificates = PemFile.read(chain, "The certificate stream");
    return identity(Identity.of(certificates, PemFile.read(key, "The key stream"), password));
  }

  public SslContextBuilder keyManager(
      @Nullable PrivateKey key, X509Certificate @Nullable ... chain) {
    return keyManager(key, chain == null ? null : List.of(chain));
  }

  public SslContextBuilder keyManager(
      @Nullable PrivateKey key, @Nullable Iterable<? extends X509Certificate> chain) {
    if (chain == null || key == null) return noKey(chain, key);
    return identity(new Identity(key, copy(chain)));
  }

  /** A key in memory is not encrypted, so the password is not needed. */
  public SslContextBuilder keyManager(
      @Nullable PrivateKey key, @Nullable String password, X509Certificate @Nullable ... chain) {
    return keyManager(key, chain);
  }

  public SslContextBuilder keyManager(
      @Nullable PrivateKey key,
      @Nullable String password,
      @Nullable Iterable<? extends X509Certificate> chain) {
    return keyManager(key, chain);
  }

  public SslContextBuilder keyManager(@Nullable KeyManagerFactory factory) {
    if (factory == null) return noKey(null, null);
    keys = factory::getKeyManagers;
    return this;
  }

  public SslContextBuilder keyManager(@Nullable KeyManager manager) {
    if (manager == null) return noKey(null, null);
    keys = () -> new KeyManager[] {manager};
    return this;
  }

  /** Takes the key and its chain from a {@code .p12} or {@code .pfx} file. */
  public SslContextBuilder keyManagerPkcs12(File file, String password) {
    return keyManager(Identity.fromPkcs12(file, password));
  }

  private SslContextBuilder identity(Identity identity) {
    keys = () -> identity.keyManagers(emptyStore());
    return this;
  }

  private SslContextBuilder noKey(@Nullable Object chain, @Nullable Object key) {
    if (server || chain != null || key != null)
      throw new NullPointerException("Both a certificate chain and its private key are needed");
    keys = null;
    return this;
  }

  // Whom to trust, in place of the JDK's authorities

  public SslContextBuilder trustManager(@Nullable File certificates) {
    return trustManager(certificates == null ? null : PemFile.read(certificates).certificates());
  }

  public SslContextBuilder trustManager(@Nullable InputStream certificates) {
    return trustManager(
        certificates == null
            ? null
            : PemFile.read(certificates, "The stream of trusted certificates").certificates());
  }

  public SslContextBuilder trustManager(X509Certificate @Nullable ... certificates) {
    return trustManager(certificates == null ? null : List.of(certificates));
  }

  public SslContextBuilder trustManager(
      @Nullable Iterable<? extends X509Certificate> certificates) {
    List<X509Certificate> trusted = certificates == null ? null : copy(certificates);
    trust =
        trusted == null ? null : () -> new TrustManager[] {new ListedTrust(trusted, emptyStore())};
    return this;
  }

  public SslContextBuilder trustManager(@Nullable TrustManagerFactory factory) {
    trust = factory == null ? null : factory::getTrustManagers;
    return this;
  }

  public SslContextBuilder trustManager(@Nullable TrustManager manager) {
    trust = manager == null ? null : () -> new TrustManager[] {manager};
    return this;
  }

  /** How a client checks the server's name. Default: "HTTPS". Null or "" turns the check off. */
  public SslContextBuilder endpointIdentificationAlgorithm(@Nullable String algorithm) {
    endpointIdentification = algorithm;
    return this;
  }

  public SslContextBuilder clientAuth(ClientAuth clientAuth) {
    this.clientAuth = requireNonNull(clientAuth, "clientAuth");
    return this;
  }

  // The protocol

  public SslContextBuilder protocols(String @Nullable ... protocols) {
    this.protocols = protocols == null ? null : protocols.clone();
    return this;
  }

  public SslContextBuilder protocols(@Nullable Iterable<String> protocols) {
    return protocols(protocols == null ? null : copy(protocols).toArray(String[]::new));
  }

  /** Takes the standard names, such as {@code TLS_AES_128_GCM_SHA256}. */
  public SslContextBuilder ciphers(@Nullable Iterable<String> ciphers) {
    return ciphers(ciphers, IdentityCipherSuiteFilter.INSTANCE);
  }

  public SslContextBuilder ciphers(@Nullable Iterable<String> ciphers, CipherSuiteFilter filter) {
    this.ciphers = ciphers == null ? null : copy(ciphers);
    cipherFilter = requireNonNull(filter, "filter");
    return this;
  }

  public SslContextBuilder applicationProtocolConfig(@Nullable ApplicationProtocolConfig config) {
    alpn = config;
    return this;
  }

  /** The name for a client to ask for, in place of the host's. */
  public SslContextBuilder serverName(SNIServerName name) {
    if (server) throw new UnsupportedOperationException("Only a client asks for a server name");
    serverNames.add(requireNonNull(name, "name"));
    return this;
  }

  /** Zero leaves the JDK's default. */
  public SslContextBuilder sessionCacheSize(long sessions) {
    sessionCacheSize = sessions;
    return this;
  }

  /** Zero leaves the JDK's default. */
  public SslContextBuilder sessionTimeout(long seconds) {
    sessionTimeout = seconds;
    return this;
  }

  /** Whether handlers send what is written up to their first flush unencrypted. */
  public SslContextBuilder startTls(boolean startTls) {
    this.startTls = startTls;
    return this;
  }

  // The implementation

  public SslContextBuilder sslProvider(@Nullable SslProvider provider) {
    this.provider = provider;
    return this;
  }

  /** This is the OpenSSL provider's stapling, so with {@code true} the context fails to build. */
  public SslContextBuilder enableOcsp(boolean enableOcsp) {
    ocsp = enableOcsp;
    return this;
  }

  public SslContextBuilder sslContextProvider(@Nullable Provider provider) {
    contextProvider = provider;
    return this;
  }

  /** The type of the stores in memory that keys and certificates are put in. */
  public SslContextBuilder keyStoreType(@Nullable String type) {
    keyStoreType = type;
    return this;
  }

  public SslContextBuilder secureRandom(@Nullable SecureRandom random) {
    this.random = random;
    return this;
  }

  public SslContext build() throws SSLException {
    if (provider != null && provider != SslProvider.JDK)
      throw new SSLException(OpenSsl.unavailabilityCause().getMessage());
    if (ocsp)
      throw new IllegalArgumentException(
          "enableOcsp needs OpenSSL, which Eddy lacks. For the JDK's stapling, set jdk.tls.server.enableStatusRequestExtension.");
    var built =
        new JdkSslContext(
            jdkContext(), !server, ciphers, cipherFilter, alpn, clientAuth, protocols, startTls);
    built.endpointIdentification = endpointIdentification;
    built.serverNames = List.copyOf(serverNames);
    SSLSessionContext sessions = built.sessionContext();
    if (sessionCacheSize > 0)
      sessions.setSessionCacheSize(Math.clamp(sessionCacheSize, 0, Integer.MAX_VALUE));
    if (sessionTimeout > 0)
      sessions.setSessionTimeout(Math.clamp(sessionTimeout, 0, Integer.MAX_VALUE));
    return built;
  }

  private SSLContext jdkContext() throws SSLException {
    try {
      SSLContext context =
          contextProvider == null
              ? SSLContext.getInstance("TLS")
              : SSLContext.getInstance("TLS", contextProvider);
      context.init(keys == null ? null : keys.make(), trust == null ? null : trust.make(), random);
      return context;
    } catch (GeneralSecurityException | IOException failure) {
      throw new SSLException("TLS cannot be set up: " + failure.getMessage(), failure);
    }
  }

  private KeyStore emptyStore() throws GeneralSecurityException, IOException {
    return KeyMaterial.emptyStore(keyStoreType);
  }

  private static <T> List<T> copy(Iterable<? extends T> items) {
    List<T> copy = new ArrayList<>();
    items.forEach(item -> copy.add(requireNonNull(item)));
    return copy;
  }
}
