package io.eddy.handler.ssl;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.util.AttributeMap;
import io.eddy.util.DefaultAttributeMap;
import io.eddy.util.concurrent.ImmediateEventExecutor;
import java.util.List;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSessionContext;

/**
 * The keys, trust and settings that connections share. {@link SslContextBuilder} makes one. Any
 * thread may call it.
 */
public abstract class SslContext {
  final boolean startTls;
  private final AttributeMap attributes = new DefaultAttributeMap();

  protected SslContext() {
    this(false);
  }

  protected SslContext(boolean startTls) {
    this.startTls = startTls;
  }

  public static SslProvider defaultServerProvider() {
    return SslProvider.JDK;
  }

  public static SslProvider defaultClientProvider() {
    return SslProvider.JDK;
  }

  public final AttributeMap attributes() {
    return attributes;
  }

  public abstract boolean isClient();

  public final boolean isServer() {
    return !isClient();
  }

  public abstract List<String> cipherSuites();

  public abstract ApplicationProtocolNegotiator applicationProtocolNegotiator();

  public abstract SSLSessionContext sessionContext();

  public long sessionCacheSize() {
    return sessionContext().getSessionCacheSize();
  }

  /** In seconds. */
  public long sessionTimeout() {
    return sessionContext().getSessionTimeout();
  }

  /** A client's engine has no host to check a certificate against, so its handshake will fail. */
  public abstract SSLEngine newEngine(ByteBufAllocator alloc);

  /** A client checks the certificate against the host, and resumes sessions by host and port. */
  public abstract SSLEngine newEngine(ByteBufAllocator alloc, String peerHost, int peerPort);

  /** A client takes the host and port from the address that its channel connects to. */
  public final SslHandler newHandler(ByteBufAllocator alloc) {
    return newHandler(alloc, startTls);
  }

  public SslHandler newHandler(ByteBufAllocator alloc, Executor delegatedTaskExecutor) {
    return newHandler(alloc, startTls, delegatedTaskExecutor);
  }

  protected SslHandler newHandler(ByteBufAllocator alloc, boolean startTls) {
    return newHandler(alloc, startTls, ImmediateEventExecutor.INSTANCE);
  }

  protected SslHandler newHandler(ByteBufAllocator alloc, boolean startTls, Executor executor) {
    var handler = new SslHandler(newEngine(alloc), startTls, executor);
    if (isClient())
      handler.engineForPeer = peer -> newEngine(alloc, peer.getHostString(), peer.getPort());
    return handler;
  }

  public final SslHandler newHandler(ByteBufAllocator alloc, String peerHost, int peerPort) {
    return newHandler(alloc, peerHost, peerPort, startTls);
  }

  public SslHandler newHandler(
      ByteBufAllocator alloc, String peerHost, int peerPort, Executor delegatedTaskExecutor) {
    return newHandler(alloc, peerHost, peerPort, startTls, delegatedTaskExecutor);
  }

  protected SslHandler newHandler(
      ByteBufAllocator alloc, String peerHost, int peerPort, boolean startTls) {
    return newHandler(alloc, peerHost, peerPort, startTls, ImmediateEventExecutor.INSTANCE);
  }

  protected SslHandler newHandler(
      ByteBufAllocator alloc, String peerHost, int peerPort, boolean startTls, Executor executor) {
    return new SslHandler(newEngine(alloc, peerHost, peerPort), startTls, executor);
  }
}
