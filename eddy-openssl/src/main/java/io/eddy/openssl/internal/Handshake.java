package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.handler.ssl.OpenSslSessionContext;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertPathValidatorException.BasicReason;
import java.security.cert.CertificateExpiredException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * One handshake, as far as Java takes part: it sets OpenSSL up, answers its callbacks, and records
 * the result in a {@link Session}. It runs under its engine's lock. The methods that return an int
 * are callbacks, and the int is OpenSSL's.
 */
abstract sealed class Handshake permits ClientHandshake, ServerHandshake {
  final NativeContext context;
  final SSLEngine engine;
  final EngineSettings settings;
  final long ssl;
  final Session session;

  /** Null until it is known, and empty if there is none. */
  volatile @Nullable String applicationProtocol;

  /** The first exception from a callback. */
  @Nullable Throwable thrown;

  private List<LocalKeys.Installed> keys = List.of();
  private List<X509Certificate> trustedChain = List.of();

  Handshake(LibsslEngine engine, long ssl, OpenSslSessionContext sessions) {
    this.engine = engine;
    this.ssl = ssl;
    context = engine.context;
    settings = engine.settings;
    session = new Session(sessions, engine.getPeerHost(), engine.getPeerPort());
    session.localSchemes = settings.schemes();
  }

  /** Sets up the connection for its first handshake. */
  abstract void setUp() throws SSLException;

  abstract List<LocalKeys.Installed> installKeys() throws SSLException;

  /** The trust manager has accepted the chain. */
  void trusted(List<X509Certificate> chain, List<byte[]> encoded) throws SSLException {}

  abstract void resumed() throws SSLException;

  final int chooseCertificate() throws SSLException {
    noteProgress();
    keys = installKeys();
    return 1;
  }

  final int verifyPeer(long store) throws GeneralSecurityException, IOException {
    X509_STORE_CTX_set_error.call(store, X509_V_ERR_CERT_REJECTED);
    noteProgress();
    // The untrusted certificates are the peer's whole chain, as it sent them.
    List<byte[]> encoded = Der.encodeAll(i2d_X509, X509_STORE_CTX_get0_untrusted.call(store));
    List<X509Certificate> chain = Der.certificates(encoded);
    try {
      context.trust.check(chain, session.cipherSuite, engine);
    } catch (GeneralSecurityException refusal) {
      X509_STORE_CTX_set_error.call(store, errorFor(refusal));
      throw refusal;
    }
    trusted(chain, encoded);
    trustedChain = chain;
    X509_STORE_CTX_set_error.call(store, 0);
    return 1;
  }

  /** It decides the alert that the peer gets. */
  private static int errorFor(Throwable refusal) {
    for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertificateExpiredException) return X509_V_ERR_CERT_HAS_EXPIRED;
      if (cause instanceof CertPathValidatorException path
          && path.getReason() == BasicReason.REVOKED) return X509_V_ERR_CERT_REVOKED;
    }
    return X509_V_ERR_CERT_REJECTED;
  }

  int readHello() throws SSLException, GeneralSecurityException {
    return SSL_CLIENT_HELLO_SUCCESS;
  }

  int checkServerName(long alert) throws SSLException {
    return SSL_TLSEXT_ERR_OK;
  }

  int selectProtocol(long chosen, long chosenLength, long offer, int offerLength)
      throws SSLException {
    return SSL_TLSEXT_ERR_NOACK;
  }

  abstract int staple();

  int setUpTicket(long name, long iv, long cipher, long mac, boolean encrypt) throws SSLException {
    return 0;
  }

  /** Key and trust managers read the session while the handshake goes on. */
  void noteProgress() {
    session.protocol = Protocol.nameOf(SSL_version.call(ssl));
    session.cipherSuite = CipherSuites.nameOf(SSL_get_pending_cipher.call(ssl));
    if (session.peerSchemes.isEmpty()) session.peerSchemes = SignatureScheme.ofPeer(ssl);
  }

  final void requireSessionCreation() throws SSLHandshakeException {
    if (!settings.createsSessions)
      throw new SSLHandshakeException("No session can be resumed, and new ones are not enabled");
  }

  /** OpenSSL has finished, so the peer has now proved that it holds its certificate's key. */
  void finish() throws SSLException {
    session.protocol = Protocol.nameOf(SSL_version.call(ssl));
    session.cipherSuite = CipherSuites.nameOf(SSL_get_current_cipher.call(ssl));
    session.namedGroup = namedGroup();
    session.id = sessionId();
    if (SSL_session_reused.call(ssl) == 1) {
      resumed();
    } else {
      session.peerChain = trustedChain;
      long sent = SSL_get_certificate.call(ssl);
      for (LocalKeys.Installed key : keys) {
        if (key.certificate() == sent) session.localChain = key.chain();
      }
    }
    applicationProtocol = selectedProtocol();
  }

  private @Nullable String namedGroup() {
    long group = (int) SSL_ctrl.call(ssl, SSL_CTRL_GET_NEGOTIATED_GROUP, 0, 0);
    String name = group == 0 ? "" : CMemory.getString(SSL_group_to_name.call(ssl, group));
    return name.isEmpty() ? null : name;
  }

  private byte[] sessionId() {
    if (session.isTls13()) return Session.newId();
    try (var arena = Arena.ofConfined()) {
      long length = CMemory.slot(arena);
      long id = SSL_SESSION_get_id.call(CMemory.made(SSL_get_session.call(ssl)), length);
      int size = CMemory.getInt(length);
      return size == 0 ? Session.newId() : CMemory.getBytes(id, size);
    }
  }

  private String selectedProtocol() {
    try (var arena = Arena.ofConfined()) {
      long data = CMemory.slot(arena);
      long length = CMemory.slot(arena);
      SSL_get0_alpn_selected.call(ssl, data, length);
      return new String(
          CMemory.getBytes(CMemory.getLong(data), CMemory.getInt(length)), ISO_8859_1);
    }
  }
}
