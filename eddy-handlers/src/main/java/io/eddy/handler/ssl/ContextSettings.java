package io.eddy.handler.ssl;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Provider;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** What an {@link SslContextBuilder} has been told. Null stands for a default. */
final class ContextSettings {
  static final String CHECK_HOST_NAME = "HTTPS";

  /** Managers are made last, since that may depend on the type of key store. */
  interface Managers<T> {
    T[] make() throws GeneralSecurityException, IOException;
  }

  final boolean client;

  @Nullable Managers<KeyManager> keys;
  @Nullable Managers<TrustManager> trust;

  /** What the key managers hold, if the program gave a key and no manager of its own. */
  @Nullable Identity identity;

  @Nullable List<String> ciphers;
  CipherSuiteFilter cipherFilter = IdentityCipherSuiteFilter.INSTANCE;
  @Nullable List<String> protocols;
  List<String> groups = List.of();
  @Nullable ApplicationProtocolConfig alpn;
  ClientAuth clientAuth = ClientAuth.NONE;
  @Nullable String endpointIdentification = CHECK_HOST_NAME;
  final List<SNIServerName> serverNames = new ArrayList<>();
  long sessionCacheSize;
  long sessionTimeout;
  boolean startTls;
  boolean ocsp;

  @Nullable SslProvider provider;
  @Nullable Provider contextProvider;
  @Nullable String keyStoreType;
  @Nullable SecureRandom random;

  ContextSettings(boolean client) {
    this.client = client;
  }

  KeyManager @Nullable [] keyManagers() throws GeneralSecurityException, IOException {
    return keys == null ? null : keys.make();
  }

  TrustManager @Nullable [] trustManagers() throws GeneralSecurityException, IOException {
    return trust == null ? null : trust.make();
  }

  /** Whether the key stays in a token or the like, so that only the JDK can sign with it. */
  boolean keyIsSealed() {
    return identity != null && identity.key().getEncoded() == null;
  }

  KeyStore emptyStore() throws GeneralSecurityException, IOException {
    return KeyMaterial.emptyStore(keyStoreType);
  }

  static <T> List<T> copy(Iterable<? extends T> items) {
    List<T> copy = new ArrayList<>();
    items.forEach(copy::add);
    return List.copyOf(copy);
  }
}
