package io.eddy.openssl.internal;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Set;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Has a peer's chain and name judged by the program's trust manager, or the JDK's. OpenSSL's own
 * authorities and checks are never used. Any thread may call it.
 */
final class PeerTrust {
  private static final Set<String> CLIENT_AUTH_TYPES = Set.of("RSA", "DSA", "EC", "RSASSA-PSS");
  private static final String UNKNOWN = "UNKNOWN";

  private final boolean byJdk;
  private volatile @Nullable X509TrustManager manager;
  private volatile @Nullable Authorities authorities;

  PeerTrust(@Nullable List<TrustManager> managers) {
    byJdk = managers == null;
    manager = LocalKeys.first(managers, X509TrustManager.class);
  }

  /** The JDK's is made on first use, since most servers never need it. */
  X509TrustManager manager() throws SSLException {
    X509TrustManager known = manager;
    if (known != null) return known;
    if (!byJdk) throw new SSLException("None of the trust managers is an X509TrustManager");
    try {
      manager = known = trusting(TrustManagerFactory.getDefaultAlgorithm(), null);
      return known;
    } catch (GeneralSecurityException failure) {
      throw new SSLException("The JDK's trusted authorities cannot be read", failure);
    }
  }

  private static X509TrustManager trusting(String algorithm, @Nullable KeyStore store)
      throws GeneralSecurityException {
    var factory = TrustManagerFactory.getInstance(algorithm);
    factory.init(store);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }

  /** Asks the manager each time, since it may reload its list. */
  Authorities authorities() throws SSLException {
    X509Certificate[] accepted = manager().getAcceptedIssuers();
    List<X509Certificate> issuers = accepted == null ? List.of() : List.of(accepted);
    Authorities known = authorities;
    if (known == null || !known.issuers.equals(issuers))
      authorities = known = new Authorities(issuers);
    return known;
  }

  void check(List<X509Certificate> peer, String cipherSuite, SSLEngine engine)
      throws GeneralSecurityException, IOException {
    X509Certificate[] chain = peer.toArray(X509Certificate[]::new);
    boolean ofServer = engine.getUseClientMode();
    String authType = ofServer ? keyExchange(cipherSuite) : clientAuthType(peer.getFirst());
    X509TrustManager judge = manager();
    if (judge instanceof X509ExtendedTrustManager extended) {
      check(extended, chain, authType, engine);
      return;
    }
    if (ofServer) judge.checkServerTrusted(chain, authType);
    else judge.checkClientTrusted(chain, authType);
    checkName(peer.getFirst(), authType, engine);
  }

  private static void check(
      X509ExtendedTrustManager judge, X509Certificate[] chain, String authType, SSLEngine engine)
      throws CertificateException {
    if (engine.getUseClientMode()) judge.checkServerTrusted(chain, authType, engine);
    else judge.checkClientTrusted(chain, authType, engine);
  }

  /**
   * A plain trust manager cannot see the host name, so the JDK checks that for it. The only public
   * way to that check is a manager of the JDK's that trusts this very certificate.
   */
  private static void checkName(X509Certificate leaf, String authType, SSLEngine engine)
      throws GeneralSecurityException, IOException {
    String algorithm = engine.getSSLParameters().getEndpointIdentificationAlgorithm();
    if (algorithm == null || algorithm.isEmpty()) return;
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setCertificateEntry("peer", leaf);
    var jdk = (X509ExtendedTrustManager) trusting("SunX509", store);
    check(jdk, new X509Certificate[] {leaf}, authType, engine);
  }

  /** As in {@code TLS_ECDHE_RSA_WITH_...}. The suites of TLS 1.3 name none. */
  private static String keyExchange(String cipherSuite) {
    int end = cipherSuite.indexOf("_WITH_");
    return end < 0 ? UNKNOWN : cipherSuite.substring("TLS_".length(), end);
  }

  private static String clientAuthType(X509Certificate leaf) {
    String algorithm = leaf.getPublicKey().getAlgorithm();
    return CLIENT_AUTH_TYPES.contains(algorithm) ? algorithm : UNKNOWN;
  }
}
