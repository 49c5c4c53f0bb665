package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;

import java.lang.foreign.Arena;
import java.security.Principal;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/** The client's side of a {@link Handshake}. */
final class ClientHandshake extends Handshake {
  /** Null if the engine was given no host, and so cannot find a session again. */
  private final ClientSessions.@Nullable Key key;

  /** The session that the server may resume. */
  private @Nullable Session offered;

  /** OpenSSL makes another {@code SSL_SESSION} for each ticket. */
  private long lastSeen;

  /** A renegotiation follows an earlier handshake on the same connection. */
  ClientHandshake(LibsslEngine engine, long ssl, @Nullable Session earlier) {
    super(engine, ssl, engine.context.clientSessions);
    offered = earlier;
    session.serverNames = settings.serverNames;
    String host = engine.getPeerHost();
    key =
        host == null
            ? null
            : new ClientSessions.Key(
                host,
                engine.getPeerPort(),
                session.serverNames,
                settings.endpointIdentification,
                settings.protocols,
                settings.cipherSuites);
  }

  @Override
  void setUp() throws SSLException {
    SSL_set_connect_state.call(ssl);
    SSL_set_verify.call(ssl, SSL_VERIFY_PEER, 0);
    // As on the JDK, a server without RFC 5746 can be reached, but may not renegotiate.
    SSL_set_options.call(ssl, SSL_OP_LEGACY_SERVER_CONNECT);
    settings.applyTo(ssl);
    settings.applyToClient(ssl);
    if (key != null) offered = context.clientSessions.offer(key, ssl);
  }

  @Override
  List<LocalKeys.Installed> installKeys() throws SSLException {
    Principal[] issuers =
        Der.encodeAll(i2d_X509_NAME, SSL_get0_peer_CA_list.call(ssl)).stream()
            .map(X500Principal::new)
            .toArray(X500Principal[]::new);
    return context.keys.installClientKey(
        ssl, engine, SignatureScheme.keyTypes(session.peerSchemes), issuers);
  }

  /** In TLS 1.3 a stapled response comes with the certificate, in time for the trust manager. */
  @Override
  void noteProgress() {
    super.noteProgress();
    if (context.ocsp) staple();
  }

  @Override
  void trusted(List<X509Certificate> chain, List<byte[]> encoded) throws SSLException {
    requireSessionCreation();
  }

  @Override
  int staple() {
    try (var arena = Arena.ofConfined()) {
      long response = CMemory.slot(arena);
      long length = SSL_ctrl.call(ssl, SSL_CTRL_GET_TLSEXT_STATUS_REQ_OCSP_RESP, 0, response);
      if (length > 0)
        session.ocspResponse = CMemory.getBytes(CMemory.getLong(response), (int) length);
    }
    return 1;
  }

  @Override
  void resumed() {
    if (offered != null) session.resume(offered);
  }

  @Override
  void finish() throws SSLException {
    super.finish();
    offered = null;
    if (!session.isTls13() && SSL_ctrl.call(ssl, SSL_CTRL_GET_RI_SUPPORT, 0, 0) == 0)
      SSL_set_options.call(ssl, SSL_OP_NO_RENEGOTIATION);
    String protocol = applicationProtocol;
    if (protocol != null
        && !protocol.isEmpty()
        && !settings.applicationProtocols.contains(protocol))
      throw new SSLHandshakeException(
          "The server chose an application protocol that was not offered");
    if (session.isTls13()) lastSeen = SSL_get_session.call(ssl);
    else keepSession();
  }

  /** In TLS 1.3, the ticket that makes a session resumable comes after the handshake. */
  void keepSession() {
    long newest = SSL_get_session.call(ssl);
    if (key != null && newest != lastSeen) context.clientSessions.keep(key, newest, session);
    lastSeen = newest;
  }
}
