package io.eddy.handler.ssl;

/**
 * The settings of {@link SslProvider#OPENSSL}, which the JDK's provider ignores. Immutable.
 *
 * @param <T> the type of the value
 */
public final class OpenSslContextOption<T> extends SslContextOption<T> {
  /**
   * The groups for the key exchange, the most preferred first, such as {@code X25519MLKEM768},
   * {@code x25519} and {@code secp256r1}. Those that the library lacks are left out, and the build
   * fails if none remains. Default: the library's list, which {@code openssl.cnf} may set.
   */
  public static final OpenSslContextOption<String[]> GROUPS = new OpenSslContextOption<>("GROUPS");

  private OpenSslContextOption(String name) {
    super(name);
  }
}
