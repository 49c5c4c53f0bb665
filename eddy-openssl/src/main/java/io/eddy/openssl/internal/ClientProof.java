package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.SSLException;

/**
 * What a server adds to the ticket of a client that has shown a certificate: until when that
 * counts, and the rest of its chain. OpenSSL keeps only the first certificate, and would renew the
 * ticket for ever.
 */
final class ClientProof {
  /** A ticket must fit in 64 KiB. Of a longer chain, a resumed session shows only the first. */
  private static final int MAX_ISSUERS_BYTES = 32 << 10;

  private ClientProof() {}

  /** The chain is the client's, encoded, with its own certificate first. */
  static void store(long ssl, List<byte[]> chain, long untilMillis) throws SSLException {
    var issuers = new ByteArrayOutputStream();
    chain.subList(1, chain.size()).forEach(issuers::writeBytes);
    if (issuers.size() > MAX_ISSUERS_BYTES) issuers.reset();
    var proof = ByteBuffer.allocate(Long.BYTES + issuers.size()).putLong(untilMillis);
    // This limits a session that stays in the cache, and tells the client how long a ticket is
    // good.
    long seconds = MILLISECONDS.toSeconds(untilMillis - System.currentTimeMillis());
    SSL_SESSION_set_timeout.call(SSL_get_session.call(ssl), Math.max(seconds, 1));
    try (var arena = Arena.ofConfined()) {
      long data = CMemory.copy(arena, proof.put(issuers.toByteArray()).array());
      Errors.check(
          SSL_SESSION_set1_ticket_appdata.call(SSL_get_session.call(ssl), data, proof.capacity()),
          "the client's chain");
    }
  }

  /** The chain of a resumed session, which is empty if the client showed none. */
  static List<X509Certificate> chain(long ssl) throws SSLException, CertificateException {
    long leaf = SSL_get0_peer_certificate.call(ssl);
    if (leaf == 0) return List.of();
    byte[] proof = read(SSL_get_session.call(ssl));
    byte[] issuers = Arrays.copyOfRange(proof, Math.min(Long.BYTES, proof.length), proof.length);
    return Der.certificates(List.of(Der.encode(i2d_X509, leaf), issuers));
  }

  /** Answers OpenSSL, which has tried to decrypt a ticket. */
  static int judgeTicket(long session, int status) {
    if (status != SSL_TICKET_SUCCESS && status != SSL_TICKET_SUCCESS_RENEW)
      return SSL_TICKET_RETURN_IGNORE_RENEW;
    byte[] proof = read(session);
    if (proof.length >= Long.BYTES && ByteBuffer.wrap(proof).getLong() < System.currentTimeMillis())
      return SSL_TICKET_RETURN_IGNORE_RENEW;
    return status == SSL_TICKET_SUCCESS ? SSL_TICKET_RETURN_USE : SSL_TICKET_RETURN_USE_RENEW;
  }

  private static byte[] read(long session) {
    try (var arena = Arena.ofConfined()) {
      long data = CMemory.slot(arena);
      long length = CMemory.slot(arena);
      SSL_SESSION_get0_ticket_appdata.call(session, data, length);
      return CMemory.getBytes(CMemory.getLong(data), (int) CMemory.getLong(length));
    }
  }
}
