package io.eddy.handler.ssl;

/**
 * The implementations of TLS. {@link SslContext#defaultServerProvider} says which is the default.
 */
public enum SslProvider {
  /** The JDK's own, which is always there. */
  JDK,

  /**
   * The system's libssl, which needs {@code eddy-openssl} and native access. A context that is not
   * released is freed by the collector.
   */
  OPENSSL,

  /** The same as {@link #OPENSSL}, for programs that release their contexts. */
  OPENSSL_REFCNT;

  /** Whether the provider is available, since both have ALPN. */
  public static boolean isAlpnSupported(SslProvider provider) {
    return provider == JDK || OpenSsl.isAvailable();
  }

  /** Whether the provider is available, since both have TLS 1.3. */
  public static boolean isTlsv13Supported(SslProvider provider) {
    return provider == JDK || OpenSsl.isAvailable();
  }

  /** Whether the option has an effect on the provider. One that has none is ignored. */
  public static boolean isOptionSupported(SslProvider provider, SslContextOption<?> option) {
    return provider != JDK && option instanceof OpenSslContextOption<?> && OpenSsl.isAvailable();
  }
}
