package io.eddy.openssl.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eddy.handler.ssl.OpenSslSession;
import io.eddy.handler.ssl.OpenSslSessionContext;
import io.eddy.handler.ssl.internal.Records;
import java.security.Principal;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSessionBindingEvent;
import javax.net.ssl.SSLSessionBindingListener;
import org.jspecify.annotations.Nullable;

/**
 * What a handshake has settled so far. The {@link Handshake} writes it, and any thread may read it.
 * It holds copies and no pointer, so it outlives its connection.
 */
final class Session extends ExtendedSSLSession implements OpenSslSession {
  private static final int ID_SIZE = 32;

  /** What a client's connections share when they resume one session. */
  private static final class Shared {
    final long created = System.currentTimeMillis();
    final Map<String, Object> values = new ConcurrentHashMap<>();
    volatile boolean invalidated;
  }

  volatile String protocol = Protocol.NONE;
  volatile String cipherSuite = CipherSuites.NONE;
  volatile @Nullable String namedGroup;
  volatile byte[] id = {};
  volatile List<X509Certificate> peerChain = List.of();
  volatile List<X509Certificate> localChain = List.of();
  volatile List<SNIServerName> serverNames = List.of();
  volatile List<SignatureScheme> localSchemes = SignatureScheme.ALL;
  volatile List<SignatureScheme> peerSchemes = List.of();
  volatile byte @Nullable [] ocspResponse;

  private final OpenSslSessionContext context;
  private final @Nullable String peerHost;
  private final int peerPort;
  private final long accessed = System.currentTimeMillis();
  private volatile Shared shared = new Shared();

  Session(OpenSslSessionContext context, @Nullable String peerHost, int peerPort) {
    this.context = context;
    this.peerHost = peerHost;
    this.peerPort = peerPort;
  }

  /** A session in a ticket has no id on the wire, but programs tell sessions apart by one. */
  static byte[] newId() {
    byte[] id = new byte[ID_SIZE];
    ThreadLocalRandom.current().nextBytes(id);
    return id;
  }

  void resume(Session earlier) {
    shared = earlier.shared;
    id = earlier.id;
    peerChain = earlier.peerChain;
    localChain = earlier.localChain;
    ocspResponse = earlier.ocspResponse;
  }

  boolean isTls13() {
    return protocol.equals(Protocol.TLS_1_3.label);
  }

  @Override
  public String getProtocol() {
    return protocol;
  }

  @Override
  public String getCipherSuite() {
    return cipherSuite;
  }

  @Override
  public @Nullable String getNamedGroup() {
    return namedGroup;
  }

  @Override
  public byte[] getId() {
    return id.clone();
  }

  @Override
  public OpenSslSessionContext getSessionContext() {
    return context;
  }

  @Override
  public long getCreationTime() {
    return shared.created;
  }

  @Override
  public long getLastAccessedTime() {
    return Math.max(accessed, shared.created);
  }

  @Override
  public void invalidate() {
    shared.invalidated = true;
  }

  @Override
  public boolean isValid() {
    long timeout = SECONDS.toMillis(context.getSessionTimeout());
    boolean expired = timeout > 0 && System.currentTimeMillis() - shared.created > timeout;
    return id.length > 0 && !shared.invalidated && !expired;
  }

  @Override
  public @Nullable String getPeerHost() {
    return peerHost;
  }

  @Override
  public int getPeerPort() {
    return peerPort;
  }

  @Override
  public boolean hasPeerCertificates() {
    return !peerChain.isEmpty();
  }

  @Override
  public Certificate[] getPeerCertificates() throws SSLPeerUnverifiedException {
    return verifiedChain().toArray(X509Certificate[]::new);
  }

  @Override
  public Principal getPeerPrincipal() throws SSLPeerUnverifiedException {
    return verifiedChain().getFirst().getSubjectX500Principal();
  }

  private List<X509Certificate> verifiedChain() throws SSLPeerUnverifiedException {
    List<X509Certificate> chain = peerChain;
    if (chain.isEmpty()) throw new SSLPeerUnverifiedException("peer not authenticated");
    return chain;
  }

  @Override
  public Certificate @Nullable [] getLocalCertificates() {
    List<X509Certificate> chain = localChain;
    return chain.isEmpty() ? null : chain.toArray(X509Certificate[]::new);
  }

  @Override
  public @Nullable Principal getLocalPrincipal() {
    List<X509Certificate> chain = localChain;
    return chain.isEmpty() ? null : chain.getFirst().getSubjectX500Principal();
  }

  @Override
  public List<SNIServerName> getRequestedServerNames() {
    return serverNames;
  }

  @Override
  public String[] getLocalSupportedSignatureAlgorithms() {
    return SignatureScheme.algorithms(localSchemes);
  }

  @Override
  public String[] getPeerSupportedSignatureAlgorithms() {
    // Key managers test their chains against this. In TLS 1.3 a peer may name the schemes for
    // chains in another extension, which OpenSSL does not show.
    List<SignatureScheme> schemes = new ArrayList<>(peerSchemes);
    if (isTls13() && !schemes.isEmpty()) schemes.addAll(SignatureScheme.FOR_CHAINS_ONLY);
    return SignatureScheme.algorithms(schemes);
  }

  @Override
  public List<byte[]> getStatusResponses() {
    byte[] response = ocspResponse;
    return response == null ? List.of() : List.of(response.clone());
  }

  @Override
  public int getPacketBufferSize() {
    return Records.MAX_LENGTH;
  }

  @Override
  public int getApplicationBufferSize() {
    return Records.MAX_PLAINTEXT;
  }

  @Override
  public void putValue(String name, Object value) {
    unbind(name, shared.values.put(given(name), given(value)));
    if (value instanceof SSLSessionBindingListener listener)
      listener.valueBound(new SSLSessionBindingEvent(this, name));
  }

  @Override
  public @Nullable Object getValue(String name) {
    return shared.values.get(given(name));
  }

  @Override
  public void removeValue(String name) {
    unbind(name, shared.values.remove(given(name)));
  }

  @Override
  public String[] getValueNames() {
    return shared.values.keySet().toArray(String[]::new);
  }

  private void unbind(String name, @Nullable Object value) {
    if (value instanceof SSLSessionBindingListener listener)
      listener.valueUnbound(new SSLSessionBindingEvent(this, name));
  }

  private static <T> T given(@Nullable T argument) {
    if (argument == null) throw new IllegalArgumentException("A name or a value is null");
    return argument;
  }

  @Override
  public String toString() {
    return "Session(" + protocol + ", " + cipherSuite + ")";
  }
}
