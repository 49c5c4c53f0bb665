package io.eddy.handler.ssl;

import io.eddy.buffer.ByteBufAllocator;
import java.util.List;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSessionContext;

/** Adjusts each engine that another context makes. Any thread may call it. */
public abstract class DelegatingSslContext extends SslContext {
  private final SslContext delegate;

  protected DelegatingSslContext(SslContext delegate) {
    super(delegate.startTls);
    this.delegate = delegate;
  }

  /**
   * Changes the settings of a new engine, before its handshake. It runs on the thread that asked
   * for the engine or the handler.
   */
  protected abstract void initEngine(SSLEngine engine);

  /** By default it passes the handler's engine to {@link #initEngine}. */
  protected void initHandler(SslHandler handler) {
    initEngine(handler.engine());
    // A client that was given no host makes its engine again when it connects.
    var forPeer = handler.engineForPeer;
    if (forPeer != null) handler.engineForPeer = peer -> adjusted(forPeer.apply(peer));
  }

  @Override
  public final boolean isClient() {
    return delegate.isClient();
  }

  @Override
  public final List<String> cipherSuites() {
    return delegate.cipherSuites();
  }

  @Override
  public final ApplicationProtocolNegotiator applicationProtocolNegotiator() {
    return delegate.applicationProtocolNegotiator();
  }

  @Override
  public final SSLSessionContext sessionContext() {
    return delegate.sessionContext();
  }

  @Override
  public final SSLEngine newEngine(ByteBufAllocator alloc) {
    return adjusted(delegate.newEngine(alloc));
  }

  @Override
  public final SSLEngine newEngine(ByteBufAllocator alloc, String peerHost, int peerPort) {
    return adjusted(delegate.newEngine(alloc, peerHost, peerPort));
  }

  @Override
  protected SslHandler newHandler(ByteBufAllocator alloc, boolean startTls, Executor executor) {
    return adjusted(delegate.newHandler(alloc, startTls, executor));
  }

  @Override
  protected SslHandler newHandler(
      ByteBufAllocator alloc, String peerHost, int peerPort, boolean startTls, Executor executor) {
    return adjusted(delegate.newHandler(alloc, peerHost, peerPort, startTls, executor));
  }

  private SSLEngine adjusted(SSLEngine engine) {
    initEngine(engine);
    return engine;
  }

  private SslHandler adjusted(SslHandler handler) {
    initHandler(handler);
    return handler;
  }
}
