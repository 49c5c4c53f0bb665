package io.eddy.benchmarks.load;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.OpenSslContextOption;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;

/**
 * A load's TLS. It is BoringSSL's whichever server and libssl are measured, so all meet the same
 * client. It trusts any certificate, since the time for checking a chain would leave the server
 * idle.
 */
final class TlsClient {
  private static final String PROTOCOL = "TLSv1.3";
  private static final String CIPHER_SUITE = "TLS_AES_128_GCM_SHA256";
  private static final SslContext CONTEXT = newContext();

  private TlsClient() {}

  private static SslContext newContext() {
    try {
      return SslContextBuilder.forClient()
          .sslProvider(SslProvider.OPENSSL_REFCNT)
          .protocols(PROTOCOL)
          .option(OpenSslContextOption.GROUPS, new String[] {"x25519"})
          .option(OpenSslContextOption.USE_TASKS, false)
          .trustManager(InsecureTrustManagerFactory.INSTANCE)
          .endpointIdentificationAlgorithm(null)
          .build();
    } catch (SSLException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** It knows no host, so it never resumes a session. The caller releases it. */
  static SSLEngine newEngine() {
    return CONTEXT.newEngine(ByteBufAllocator.DEFAULT);
  }

  /** BoringSSL always offers every suite of TLS 1.3, so the server's choice must be checked. */
  static void check(SSLSession session) throws SSLException {
    if (!session.getCipherSuite().equals(CIPHER_SUITE)) {
      throw new SSLException("The server chose " + session.getCipherSuite());
    }
  }

  /** A blocking socket on the JDK's TLS, for an exchange that is not measured. */
  static Socket connect(InetSocketAddress server) throws IOException {
    try {
      var context = SSLContext.getInstance(PROTOCOL);
      context.init(null, InsecureTrustManagerFactory.INSTANCE.getTrustManagers(), null);
      return context.getSocketFactory().createSocket(server.getAddress(), server.getPort());
    } catch (GeneralSecurityException failure) {
      throw new SSLException(failure);
    }
  }
}
