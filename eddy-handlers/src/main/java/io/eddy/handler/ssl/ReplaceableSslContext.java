package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufAllocator;
import java.util.List;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSessionContext;

/**
 * A context whose certificate, trust or other settings can be changed while it is in use, as when a
 * certificate is renewed. It works with either provider, and any thread may call it.
 *
 * {@snippet :
 * File chain = new File("chain.pem");
 * File key = new File("key.pem");
 * var tls = new ReplaceableSslContext(SslContextBuilder.forServer(chain, key).build());
 * // Later, when the files have changed:
 * tls.replace(SslContextBuilder.forServer(chain, key).build());
 * }
 */
public final class ReplaceableSslContext extends SslContext {
  private volatile SslContext current;

  /** Stands for {@code first} until {@link #replace} is called. */
  public ReplaceableSslContext(SslContext first) {
    super(first.startTls);
    current = first;
  }

  /**
   * Makes new connections use {@code next}. Those that are open go on as they were. The old context
   * needs no release, and its sessions are not resumed unless both have the same ticket keys.
   *
   * @throws IllegalArgumentException if it is for the other side, or differs in STARTTLS
   */
  public void replace(SslContext next) {
    if (requireNonNull(next, "next") == this)
      throw new IllegalArgumentException("A context cannot stand for itself");
    if (next.isClient() != isClient() || next.startTls != startTls)
      throw new IllegalArgumentException(
          "The new context must be for the same side as the old, and agree with it on startTls");
    current = next;
  }

  /** The context that new connections use. */
  public SslContext current() {
    return current;
  }

  @Override
  public boolean isClient() {
    return current.isClient();
  }

  @Override
  public List<String> cipherSuites() {
    return current.cipherSuites();
  }

  @Override
  public ApplicationProtocolNegotiator applicationProtocolNegotiator() {
    return current.applicationProtocolNegotiator();
  }

  @Override
  public SSLSessionContext sessionContext() {
    return current.sessionContext();
  }

  @Override
  public SSLEngine newEngine(ByteBufAllocator alloc) {
    return current.newEngine(alloc);
  }

  @Override
  public SSLEngine newEngine(ByteBufAllocator alloc, String peerHost, int peerPort) {
    return current.newEngine(alloc, peerHost, peerPort);
  }

  @Override
  protected SslHandler newHandler(ByteBufAllocator alloc, boolean startTls, Executor executor) {
    return current.newHandler(alloc, startTls, executor);
  }

  @Override
  protected SslHandler newHandler(
      ByteBufAllocator alloc, String peerHost, int peerPort, boolean startTls, Executor executor) {
    return current.newHandler(alloc, peerHost, peerPort, startTls, executor);
  }
}
