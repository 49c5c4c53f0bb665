package io.eddy.handler.ssl;

import static io.eddy.handler.ssl.ContextSettings.copy;
import static java.util.Objects.requireNonNull;

import io.eddy.handler.ssl.ContextSettings.Managers;
import java.io.File;
import java.io.InputStream;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLException;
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
  private final ContextSettings settings;

  private SslContextBuilder(boolean server) {
    settings = new ContextSettings(!server);
  }

  /** Starts a client's context, which trusts the JDK's authorities and has no key of its own. */
  public static SslContextBuilder forClient() {
    return new SslContextBuilder(false);
  }

  /** Starts a server's context from PEM files. See {@link #keyManager(File, File, String)}. */
  public static SslContextBuilder forServer(File chain, File key) {
    return forServer(chain, key, null);
  }

  /** Starts a server's context from PEM files, of which the key may be encrypted. */
  public static SslContextBuilder forServer(File chain, File key, @Nullable String password) {
    return new SslContextBuilder(true).keyManager(chain, key, password);
  }

  /** Starts a server's context from streams of PEM, which the caller closes. */
  public static SslContextBuilder forServer(InputStream chain, InputStream key) {
    return forServer(chain, key, null);
  }

  public static SslContextBuilder forServer(
      InputStream chain, InputStream key, @Nullable String password) {
    return new SslContextBuilder(true).keyManager(chain, key, password);
  }

  /** Starts a server's context from a key and its chain, own certificate first. */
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

  /** Starts a server's context that asks the factory's key manager at each full handshake. */
  public static SslContextBuilder forServer(KeyManagerFactory factory) {
    return new SslContextBuilder(true).keyManager(factory);
  }

  /** Starts a server's context that asks the manager for its key at each full handshake. */
  public static SslContextBuilder forServer(KeyManager manager) {
    return new SslContextBuilder(true).keyManager(manager);
  }

  /** Takes the key and its chain from a {@code .p12} or {@code .pfx} file. */
  public static SslContextBuilder forServerPkcs12(File file, String password) {
    return new SslContextBuilder(true).keyManagerPkcs12(file, password);
  }

  // This side's key

  /** Gives a client the certificate for mutual TLS, or a server another one. */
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
    return keys(factory::getKeyManagers, null);
  }

  public SslContextBuilder keyManager(@Nullable KeyManager manager) {
    if (manager == null) return noKey(null, null);
    return keys(() -> new KeyManager[] {manager}, null);
  }

  /** Takes the key and its chain from a {@code .p12} or {@code .pfx} file. */
  public SslContextBuilder keyManagerPkcs12(File file, String password) {
    return keyManager(Identity.fromPkcs12(file, password));
  }

  private SslContextBuilder identity(Identity identity) {
    return keys(() -> identity.keyManagers(settings.emptyStore()), identity);
  }

  private SslContextBuilder keys(@Nullable Managers<KeyManager> keys, @Nullable Identity identity) {
    settings.keys = keys;
    settings.identity = identity;
    return this;
  }

  private SslContextBuilder noKey(@Nullable Object chain, @Nullable Object key) {
    if (!settings.client || chain != null || key != null)
      throw new NullPointerException("Both a certificate chain and its private key are needed");
    return keys(null, null);
  }

  // Whom to trust, in place of the JDK's authorities

  /**
   * Trusts the certificates in a PEM file, and what they have signed, in place of the JDK's list.
   */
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
    settings.trust =
        trusted == null
            ? null
            : () -> new TrustManager[] {new ListedTrust(trusted, settings.emptyStore())};
    return this;
  }

  public SslContextBuilder trustManager(@Nullable TrustManagerFactory factory) {
    settings.trust = factory == null ? null : factory::getTrustManagers;
    return this;
  }

  /**
   * Lets the manager judge the peer's chain. One that blocks needs an executor in the handler. An
   * {@code X509ExtendedTrustManager} must check the host name itself.
   */
  public SslContextBuilder trustManager(@Nullable TrustManager manager) {
    settings.trust = manager == null ? null : () -> new TrustManager[] {manager};
    return this;
  }

  /** How a client checks the server's name. Default: "HTTPS". Null or "" turns the check off. */
  public SslContextBuilder endpointIdentificationAlgorithm(@Nullable String algorithm) {
    settings.endpointIdentification = algorithm;
    return this;
  }

  /** Whether a server asks clients for a certificate. Default: {@link ClientAuth#NONE}. */
  public SslContextBuilder clientAuth(ClientAuth clientAuth) {
    settings.clientAuth = requireNonNull(clientAuth, "clientAuth");
    return this;
  }

  // The protocol

  /** The versions to allow, named as in {@link SslProtocols}. Default: TLS 1.2 and 1.3. */
  public SslContextBuilder protocols(String @Nullable ... protocols) {
    settings.protocols = protocols == null ? null : List.of(protocols);
    return this;
  }

  public SslContextBuilder protocols(@Nullable Iterable<String> protocols) {
    return protocols(protocols == null ? null : copy(protocols).toArray(String[]::new));
  }

  /**
   * Takes the standard names, such as {@code TLS_AES_128_GCM_SHA256}, and on OpenSSL its own too.
   */
  public SslContextBuilder ciphers(@Nullable Iterable<String> ciphers) {
    return ciphers(ciphers, IdentityCipherSuiteFilter.INSTANCE);
  }

  /** The same, with a filter, such as one that drops the suites that the provider lacks. */
  public SslContextBuilder ciphers(@Nullable Iterable<String> ciphers, CipherSuiteFilter filter) {
    settings.ciphers = ciphers == null ? null : copy(ciphers);
    settings.cipherFilter = requireNonNull(filter, "filter");
    return this;
  }

  /** The protocols to offer or accept by ALPN. Default: none. */
  public SslContextBuilder applicationProtocolConfig(@Nullable ApplicationProtocolConfig config) {
    settings.alpn = config;
    return this;
  }

  /** The name for a client to ask for, in place of the host's. */
  public SslContextBuilder serverName(SNIServerName name) {
    if (!settings.client)
      throw new UnsupportedOperationException("Only a client asks for a server name");
    settings.serverNames.add(requireNonNull(name, "name"));
    return this;
  }

  /** How many sessions to keep for resumption. Zero leaves the provider's default. */
  public SslContextBuilder sessionCacheSize(long sessions) {
    settings.sessionCacheSize = sessions;
    return this;
  }

  /** For how long a session can be resumed. Zero leaves the default, which is a day. */
  public SslContextBuilder sessionTimeout(long seconds) {
    settings.sessionTimeout = seconds;
    return this;
  }

  /** Whether handlers send what is written up to their first flush unencrypted. */
  public SslContextBuilder startTls(boolean startTls) {
    settings.startTls = startTls;
    return this;
  }

  // The implementation

  /**
   * Insists on a provider. Default: {@link SslContext#defaultServerProvider}, or the JDK's if
   * another setting needs that.
   */
  public SslContextBuilder sslProvider(@Nullable SslProvider provider) {
    settings.provider = provider;
    return this;
  }

  /**
   * Sets an option of one provider, which the other ignores. Null restores its default.
   *
   * @see OpenSslContextOption
   */
  public <T> SslContextBuilder option(SslContextOption<T> option, @Nullable T value) {
    if (requireNonNull(option, "option") == OpenSslContextOption.GROUPS)
      settings.groups = value == null ? List.of() : List.of((String[]) value);
    return this;
  }

  /**
   * Turns on OCSP stapling, through {@link ReferenceCountedOpenSslEngine}'s methods. It needs the
   * OpenSSL provider: on the JDK's, the context fails to build.
   */
  public SslContextBuilder enableOcsp(boolean enableOcsp) {
    settings.ocsp = enableOcsp;
    return this;
  }

  /**
   * Takes the {@code SSLContext} from this security provider, which implies {@link
   * SslProvider#JDK}.
   */
  public SslContextBuilder sslContextProvider(@Nullable Provider provider) {
    settings.contextProvider = provider;
    return this;
  }

  /** The type of the stores in memory that keys and certificates are put in. */
  public SslContextBuilder keyStoreType(@Nullable String type) {
    settings.keyStoreType = type;
    return this;
  }

  /** The JDK provider's random numbers. It makes that the default provider; OpenSSL ignores it. */
  public SslContextBuilder secureRandom(@Nullable SecureRandom random) {
    settings.random = random;
    return this;
  }

  /**
   * Makes the context, which is slow, so share one among connections. The builder can be used
   * again.
   *
   * @throws SSLException if the provider that was named is not available, or refuses a key or a
   *     cipher suite
   * @throws IllegalArgumentException if a protocol is unknown, or on the JDK's provider a cipher
   *     suite
   */
  public SslContext build() throws SSLException {
    return ContextFactory.build(settings);
  }
}
