package io.eddy.handler.ssl;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.handler.ssl.internal.OpenSslProvider;
import io.eddy.util.AbstractReferenceCounted;
import io.eddy.util.ReferenceCounted;
import io.eddy.util.internal.Simulator;
import java.util.List;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/**
 * A context on OpenSSL. After its last release, it is freed as soon as its connections have closed,
 * and then makes no more engines. If it is never released, the collector frees it. Any thread may
 * call it.
 */
public abstract class ReferenceCountedOpenSslContext extends SslContext
    implements ReferenceCounted {
  private final OpenSslProvider.Context context;
  private final EngineSetup setup;
  private final ReferenceCounted count;

  /** Set as the context is built, unless the program named its provider. */
  volatile @Nullable JdkStandIn inSimulations;

  ReferenceCountedOpenSslContext(OpenSslProvider.Context context, EngineSetup setup) {
    super(setup.startTls);
    this.context = context;
    this.setup = setup;
    count =
        new AbstractReferenceCounted() {
          @Override
          protected void deallocate() {
            context.release();
          }

          @Override
          public ReferenceCounted touch(@Nullable Object hint) {
            return this;
          }
        };
  }

  @Override
  public final boolean isClient() {
    return setup.client;
  }

  @Override
  public final List<String> cipherSuites() {
    return setup.cipherSuites();
  }

  @Override
  public ApplicationProtocolNegotiator applicationProtocolNegotiator() {
    return setup.alpn::supportedProtocols;
  }

  @Override
  public OpenSslSessionContext sessionContext() {
    return context.sessions();
  }

  @Override
  public final SSLEngine newEngine(ByteBufAllocator alloc) {
    return engine(null, -1);
  }

  @Override
  public final SSLEngine newEngine(ByteBufAllocator alloc, String peerHost, int peerPort) {
    return engine(peerHost, peerPort);
  }

  private SSLEngine engine(@Nullable String peerHost, int peerPort) {
    JdkStandIn standIn = inSimulations;
    Simulator simulator = Simulator.current();
    if (simulator != null) {
      if (standIn != null)
        return setup.apply(standIn.newEngine(peerHost, peerPort, sessionContext()));
      simulator.refuseIfReplaying(
          "used a context that names an OpenSSL provider, whose random numbers do not replay",
          "Leave out sslProvider(), or name SslProvider.JDK");
    }
    OpenSslEngine engine = context.newEngine(peerHost, peerPort);
    try {
      return setup.apply(engine);
    } catch (RuntimeException unfit) {
      engine.release();
      throw unfit;
    }
  }

  @Override
  public final int refCnt() {
    return count.refCnt();
  }

  @Override
  public final ReferenceCounted retain() {
    return retain(1);
  }

  @Override
  public final ReferenceCounted retain(int increment) {
    count.retain(increment);
    return this;
  }

  @Override
  public final ReferenceCounted touch() {
    return this;
  }

  @Override
  public final ReferenceCounted touch(@Nullable Object hint) {
    return this;
  }

  @Override
  public final boolean release() {
    return count.release();
  }

  @Override
  public final boolean release(int decrement) {
    return count.release(decrement);
  }
}
