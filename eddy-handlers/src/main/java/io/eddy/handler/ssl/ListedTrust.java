package io.eddy.handler.ssl;

import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/**
 * Trusts a list of certificates. The JDK skips the dates of a certificate that is itself on the
 * list, as a self-signed one is, so this checks them.
 */
final class ListedTrust extends X509ExtendedTrustManager {
  private final X509ExtendedTrustManager jdk;

  ListedTrust(List<X509Certificate> trusted, KeyStore empty) throws GeneralSecurityException {
    TrustManagerFactory factory = KeyMaterial.trusting(trusted, empty, null);
    jdk = (X509ExtendedTrustManager) factory.getTrustManagers()[0];
  }

  private static X509Certificate[] current(X509Certificate[] chain) throws CertificateException {
    if (chain.length > 0) chain[0].checkValidity();
    return chain;
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    jdk.checkClientTrusted(current(chain), type);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    jdk.checkClientTrusted(current(chain), type, socket);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    jdk.checkClientTrusted(current(chain), type, engine);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    jdk.checkServerTrusted(current(chain), type);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    jdk.checkServerTrusted(current(chain), type, socket);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    jdk.checkServerTrusted(current(chain), type, engine);
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return jdk.getAcceptedIssuers();
  }
}
