package io.eddy.openssl.internal;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.handler.ssl.OpenSslEngine;
import io.eddy.handler.ssl.internal.TlsEngine;
import io.eddy.util.AbstractReferenceCounted;
import io.eddy.util.ReferenceCounted;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiFunction;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * The {@code SSLEngine} of a {@link Connection}. Only {@code wrap} and {@code unwrap} call OpenSSL,
 * so the other methods never wait for a handshake's step.
 */
final class LibsslEngine extends OpenSslEngine implements TlsEngine.Source {
  final NativeContext context;
  final EngineSettings settings;
  final Connection connection;

  // The program asks, and whoever drives the engine does it.
  volatile boolean closeWanted;
  volatile boolean renewalWanted;

  private final ReferenceCounted count =
      new AbstractReferenceCounted() {
        @Override
        protected void deallocate() {
          connection.release();
        }

        @Override
        public ReferenceCounted touch(@Nullable Object hint) {
          return this;
        }
      };

  // Both are made on first use, under the settings' lock. An SslHandler needs neither.
  private volatile @Nullable Wrapping wrapping;
  private @Nullable Session emptySession;

  /** The program has begun the handshake, but nothing has driven the engine since. */
  private volatile boolean beginWanted;

  LibsslEngine(NativeContext context, @Nullable String peerHost, int peerPort) {
    super(peerHost, peerPort);
    this.context = context;
    settings = new EngineSettings(context, peerHost);
    connection = new Connection(this);
  }

  @Override
  public TlsEngine tlsEngine(ByteBufAllocator alloc, boolean delegating) {
    return new RecordEngine(this, alloc, delegating);
  }

  // Moving data

  private Wrapping wrapping() {
    synchronized (settings) {
      Wrapping made = wrapping;
      if (made == null) wrapping = made = new Wrapping(this);
      return made;
    }
  }

  @Override
  public SSLEngineResult wrap(ByteBuffer[] sources, int offset, int length, ByteBuffer target)
      throws SSLException {
    return wrapping().wrap(sources, offset, length, target);
  }

  @Override
  public SSLEngineResult unwrap(ByteBuffer source, ByteBuffer[] targets, int offset, int length)
      throws SSLException {
    return wrapping().unwrap(source, targets, offset, length);
  }

  @Override
  public @Nullable Runnable getDelegatedTask() {
    return null;
  }

  @Override
  public void beginHandshake() throws SSLException {
    if (closeWanted || connection.isInputDone() || connection.isOutputDone())
      throw new SSLException("The SSLEngine is closed");
    Handshake last = connection.finished();
    if (last == null) beginWanted = true;
    else if (!settings.client && !last.session.isTls13())
      throw new SSLException("A server on OpenSSL does not renegotiate");
    else if (connection.current() == null) renewalWanted = true;
  }

  @Override
  public HandshakeStatus getHandshakeStatus() {
    if (hasUnsent()) return HandshakeStatus.NEED_WRAP;
    if (connection.isOutputDone()) return HandshakeStatus.NOT_HANDSHAKING;
    if (closeWanted || renewalWanted) return HandshakeStatus.NEED_WRAP;
    if (beginWanted && !connection.hasBegun())
      return settings.client ? HandshakeStatus.NEED_WRAP : HandshakeStatus.NEED_UNWRAP;
    return connection.current() == null || connection.isInputDone()
        ? HandshakeStatus.NOT_HANDSHAKING
        : HandshakeStatus.NEED_UNWRAP;
  }

  private boolean hasUnsent() {
    Wrapping direct = wrapping;
    return direct != null && direct.hasUnsent();
  }

  @Override
  public void closeInbound() throws SSLException {
    boolean truncated = connection.hasBegun() && !connection.isInputDone();
    connection.closeInput();
    if (truncated) throw new SSLException("closing inbound before receiving peer's close_notify");
  }

  @Override
  public boolean isInboundDone() {
    return connection.isInputDone();
  }

  @Override
  public void closeOutbound() {
    closeWanted = true;
    if (!connection.hasBegun()) connection.release();
  }

  @Override
  public boolean isOutboundDone() {
    return connection.isOutputDone() && !hasUnsent();
  }

  // What the handshake has settled

  @Override
  public SSLSession getSession() {
    Handshake last = connection.finished();
    if (last != null) return last.session;
    synchronized (settings) {
      if (emptySession == null)
        emptySession = new Session(context.sessions(), getPeerHost(), getPeerPort());
      return emptySession;
    }
  }

  @Override
  public @Nullable SSLSession getHandshakeSession() {
    Handshake current = connection.current();
    return current == null ? null : current.session;
  }

  @Override
  public @Nullable String getApplicationProtocol() {
    Handshake last = connection.finished();
    return last == null ? null : last.applicationProtocol;
  }

  @Override
  public @Nullable String getHandshakeApplicationProtocol() {
    Handshake current = connection.current();
    return current == null ? null : current.applicationProtocol;
  }

  @Override
  public void setOcspResponse(byte[] response) {
    checkOcsp(false);
    settings.ocspResponse = response.clone();
  }

  @Override
  public byte @Nullable [] getOcspResponse() {
    checkOcsp(true);
    Handshake newest = connection.current();
    if (newest == null) newest = connection.finished();
    byte[] response = newest == null ? null : newest.session.ocspResponse;
    return response == null ? null : response.clone();
  }

  private void checkOcsp(boolean client) {
    if (!context.ocsp)
      throw new IllegalStateException("OCSP stapling is off. Call SslContextBuilder.enableOcsp.");
    if (settings.client != client)
      throw new IllegalStateException("A server sets the OCSP response, and a client gets it");
  }

  // Settings

  @Override
  public void setUseClientMode(boolean client) {
    if (client != settings.client && (beginWanted || connection.hasBegun()))
      throw new IllegalArgumentException("The side cannot change once the handshake has begun");
    settings.client = client;
  }

  @Override
  public boolean getUseClientMode() {
    return settings.client;
  }

  @Override
  public SSLParameters getSSLParameters() {
    return settings.get();
  }

  @Override
  public void setSSLParameters(SSLParameters parameters) {
    settings.set(parameters);
  }

  @Override
  public String[] getSupportedCipherSuites() {
    return CipherSuites.ALL.keySet().toArray(String[]::new);
  }

  @Override
  public String[] getEnabledCipherSuites() {
    return settings.cipherSuites.toArray(String[]::new);
  }

  @Override
  public void setEnabledCipherSuites(String[] suites) {
    settings.setCipherSuites(suites);
  }

  @Override
  public String[] getSupportedProtocols() {
    return Protocol.NAMES.toArray(String[]::new);
  }

  @Override
  public String[] getEnabledProtocols() {
    return settings.protocols.toArray(String[]::new);
  }

  @Override
  public void setEnabledProtocols(String[] protocols) {
    settings.setProtocols(protocols);
  }

  @Override
  public void setNeedClientAuth(boolean need) {
    settings.needsClientAuth = need;
    settings.wantsClientAuth = false;
  }

  @Override
  public boolean getNeedClientAuth() {
    return settings.needsClientAuth;
  }

  @Override
  public void setWantClientAuth(boolean want) {
    settings.wantsClientAuth = want;
    settings.needsClientAuth = false;
  }

  @Override
  public boolean getWantClientAuth() {
    return settings.wantsClientAuth;
  }

  @Override
  public void setEnableSessionCreation(boolean enable) {
    settings.createsSessions = enable;
  }

  @Override
  public boolean getEnableSessionCreation() {
    return settings.createsSessions;
  }

  @Override
  public void setHandshakeApplicationProtocolSelector(
      @Nullable BiFunction<SSLEngine, List<String>, String> selector) {
    settings.protocolSelector = selector;
  }

  @Override
  public @Nullable BiFunction<SSLEngine, List<String>, String>
      getHandshakeApplicationProtocolSelector() {
    return settings.protocolSelector;
  }

  // The reference count

  @Override
  public int refCnt() {
    return count.refCnt();
  }

  @Override
  public ReferenceCounted retain() {
    return retain(1);
  }

  @Override
  public ReferenceCounted retain(int increment) {
    count.retain(increment);
    return this;
  }

  @Override
  public ReferenceCounted touch() {
    return this;
  }

  @Override
  public ReferenceCounted touch(@Nullable Object hint) {
    return this;
  }

  @Override
  public boolean release() {
    return count.release();
  }

  @Override
  public boolean release(int decrement) {
    return count.release(decrement);
  }
}
