package io.eddy.handler.ssl;

import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.X509TrustManager;

/** A plain trust manager that accepts any chain once its action has run, and notes each call. */
final class Trust implements X509TrustManager {
  interface Action {
    void run() throws CertificateException;
  }

  /** The type of authentication, and the length of the chain. */
  final List<String> calls = new CopyOnWriteArrayList<>();

  volatile Action action = () -> {};

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    checkServerTrusted(chain, type);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    calls.add(type + " " + chain.length);
    action.run();
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[] {Keys.authority()};
  }
}
