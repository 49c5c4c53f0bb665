package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.foreign.Arena;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIMatcher;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** The server's side of a {@link Handshake}. */
final class ServerHandshake extends Handshake {
  private boolean resumable = true;

  ServerHandshake(LibsslEngine engine, long ssl) {
    super(engine, ssl, engine.context.serverSessions);
  }

  @Override
  void setUp() throws SSLException {
    SSL_set_accept_state.call(ssl);
    SSL_set_options.call(ssl, SSL_OP_NO_RENEGOTIATION);
    settings.applyTo(ssl);
    SSL_set_verify.call(ssl, verifyMode(), 0);
  }

  private int verifyMode() {
    if (settings.needsClientAuth) return SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT;
    return settings.wantsClientAuth ? SSL_VERIFY_PEER : 0;
  }

  /**
   * A resumed client shows no certificate. So its session must not pass to a connection that
   * demands more, trusts others or is for another name, even if their servers share ticket keys.
   * OpenSSL resumes only within one id context, and looks for the session after this.
   */
  @Override
  int readHello() throws SSLException, GeneralSecurityException {
    byte[] own = context.serverSessions.idContext();
    if (verifyMode() == 0 && own.length == 0) return SSL_CLIENT_HELLO_SUCCESS;
    try (var arena = Arena.ofConfined()) {
      var digest = MessageDigest.getInstance("SHA-256");
      digest.update(digest.digest(own));
      if (verifyMode() != 0) {
        digest.update((byte) verifyMode());
        digest.update(context.trust.authorities().digest);
        long names = CMemory.slot(arena);
        long length = CMemory.slot(arena);
        if (SSL_client_hello_get0_ext.call(ssl, TLSEXT_TYPE_server_name, names, length) == 1)
          digest.update(CMemory.view(CMemory.getLong(names), CMemory.getInt(length)));
      }
      byte[] scope = digest.digest();
      Errors.check(
          SSL_set_session_id_context.call(ssl, CMemory.copy(arena, scope), scope.length),
          "the session's id context");
    }
    return SSL_CLIENT_HELLO_SUCCESS;
  }

  @Override
  int checkServerName(long alert) throws SSLException {
    long requested = SSL_get_servername.call(ssl, TLSEXT_NAMETYPE_host_name);
    if (requested == 0) return SSL_TLSEXT_ERR_NOACK;
    SNIHostName name = hostName(CMemory.getString(requested));
    if (name != null) session.serverNames = List.of(name);
    for (SNIMatcher matcher : settings.serverNameMatchers) {
      if (matcher.getType() != TLSEXT_NAMETYPE_host_name) continue;
      if (name != null && matcher.matches(name)) continue;
      CMemory.putInt(alert, SSL_AD_UNRECOGNIZED_NAME);
      throw new SSLHandshakeException("Unrecognized server name indication");
    }
    return SSL_TLSEXT_ERR_OK;
  }

  /** A name that Java cannot hold counts as none, since most servers do not look at it. */
  private static @Nullable SNIHostName hostName(String name) {
    try {
      return new SNIHostName(name.getBytes(UTF_8));
    } catch (IllegalArgumentException _) {
      return null;
    }
  }

  @Override
  List<LocalKeys.Installed> installKeys() throws SSLException {
    requireSessionCreation();
    if (verifyMode() != 0) {
      List<byte[]> names = context.trust.authorities().names;
      SSL_set_client_CA_list.call(
          ssl, Der.parseAll(d2i_X509_NAME, X509_NAME_free, names, "an authority's name"));
    }
    List<LocalKeys.Installed> keys =
        context.keys.installServerKeys(ssl, engine, session.peerSchemes);
    if (keys.isEmpty())
      throw new SSLHandshakeException(
          "The key manager has no key of a type that the client takes: "
              + SignatureScheme.keyTypes(session.peerSchemes));
    return keys;
  }

  @Override
  void trusted(List<X509Certificate> chain, List<byte[]> encoded) throws SSLException {
    long now = System.currentTimeMillis();
    long lifetime = SECONDS.toMillis(context.serverSessions.lifetimeSeconds());
    long expiry = chain.getFirst().getNotAfter().toInstant().toEpochMilli();
    // What the trust manager has put in the session would be missing from a resumed one.
    resumable = session.getValueNames().length == 0;
    ClientProof.store(ssl, encoded, resumable ? Math.min(now + lifetime, expiry) : 0);
  }

  /** Each name in the offer follows a byte that gives its length. OpenSSL has checked that. */
  @Override
  int selectProtocol(long chosen, long chosenLength, long offer, int offerLength)
      throws SSLException {
    List<String> offered = new ArrayList<>();
    List<Long> places = new ArrayList<>();
    for (long at = offer; at < offer + offerLength; at += 1 + CMemory.getUnsignedByte(at)) {
      offered.add(new String(CMemory.getBytes(at + 1, CMemory.getUnsignedByte(at)), ISO_8859_1));
      places.add(at + 1);
    }
    noteProgress();
    String protocol = select(List.copyOf(offered));
    if (protocol != null && protocol.isEmpty()) return SSL_TLSEXT_ERR_NOACK;
    if (protocol == null || !offered.contains(protocol))
      throw new SSLHandshakeException(
          "The client offers none of this server's application protocols (no_application_protocol)");
    CMemory.putLong(chosen, places.get(offered.indexOf(protocol)));
    CMemory.putByte(chosenLength, protocol.length());
    applicationProtocol = protocol;
    return SSL_TLSEXT_ERR_OK;
  }

  /** Null means an alert, and the empty string no protocol. */
  private @Nullable String select(List<String> offered) {
    var selector = settings.protocolSelector;
    if (selector != null) return selector.apply(engine, offered);
    List<String> own = settings.applicationProtocols;
    return own.isEmpty() ? "" : own.stream().filter(offered::contains).findFirst().orElse(null);
  }

  @Override
  int staple() {
    byte[] response = settings.ocspResponse;
    if (response == null || response.length == 0) return SSL_TLSEXT_ERR_NOACK;
    long copy = CMemory.allocate(response.length); // OpenSSL frees it.
    CMemory.putBytes(copy, response);
    SSL_ctrl.call(ssl, SSL_CTRL_SET_TLSEXT_STATUS_REQ_OCSP_RESP, response.length, copy);
    return SSL_TLSEXT_ERR_OK;
  }

  /** Gives 0 for an unknown key, 1 for success, and 2 to have the ticket renewed as well. */
  @Override
  int setUpTicket(long name, long iv, long cipher, long mac, boolean encrypt) throws SSLException {
    TicketKeys keys = context.serverSessions.ticketKeys;
    if (encrypt) {
      keys.setUpEncryption(name, iv, cipher, mac);
      return 1;
    }
    int place = keys.setUpDecryption(name, iv, cipher, mac);
    if (place < 0) return 0;
    // A client on TLS 1.3 uses each ticket once.
    return place > 0 || SSL_version.call(ssl) == TLS1_3_VERSION ? 2 : 1;
  }

  @Override
  void finish() throws SSLException {
    super.finish();
    if (!resumable) SSL_CTX_remove_session.call(context.pointer, SSL_get_session.call(ssl));
  }

  @Override
  void resumed() throws SSLException {
    try {
      session.peerChain = ClientProof.chain(ssl);
    } catch (CertificateException unfit) {
      throw new SSLHandshakeException("The resumed session's certificates cannot be read", unfit);
    }
  }
}
