package io.eddy.benchmarks.programs;

import io.eddy.handler.ssl.OpenSsl;
import io.eddy.handler.ssl.OpenSslContextOption;
import io.eddy.handler.ssl.ReferenceCountedOpenSslContext;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import java.io.File;
import java.util.List;
import javax.net.ssl.SSLException;

/** A server's TLS, on the library's default provider. */
final class Tls {
  private Tls() {}

  /** Fails unless the provider is the expected one, since both libraries fall back to the JDK's. */
  static SslContext context(String chain, String key, String expectedProvider) throws SSLException {
    var builder = SslContextBuilder.forServer(new File(chain), new File(key)).protocols("TLSv1.3");
    builder.option(OpenSslContextOption.GROUPS, new String[] {"x25519"});
    // BoringSSL's suites for TLS 1.3 cannot be set. The load checks which one is chosen.
    if (!expectedProvider.equals("BoringSSL")) builder.ciphers(List.of("TLS_AES_128_GCM_SHA256"));
    SslContext context = builder.build();
    String provider =
        context instanceof ReferenceCountedOpenSslContext ? "" + OpenSsl.versionString() : "JDK";
    if (!provider.startsWith(expectedProvider)) {
      String message = "The TLS provider is " + provider + ", and should be " + expectedProvider;
      throw new SSLException(message, OpenSsl.unavailabilityCause());
    }
    System.err.println("  TLS by " + provider);
    return context;
  }
}
