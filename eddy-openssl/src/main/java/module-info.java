import org.jspecify.annotations.NullMarked;

/**
 * TLS on the system's libssl, 3.0 or later. It has no API of its own: with this module present and
 * given native access, {@code SslContextBuilder} uses OpenSSL by default.
 */
@NullMarked
module io.eddy.openssl {
  requires static org.jspecify;
  requires transitive io.eddy.handlers;

  provides io.eddy.handler.ssl.internal.OpenSslProvider with
      io.eddy.openssl.internal.SystemOpenSsl;
}
