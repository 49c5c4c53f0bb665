package io.eddy.handler.ssl;

import io.eddy.handler.ssl.internal.OpenSslProvider;

/** A server's context on {@link SslProvider#OPENSSL_REFCNT}. Any thread may call it. */
public final class ReferenceCountedOpenSslServerContext extends ReferenceCountedOpenSslContext {
  ReferenceCountedOpenSslServerContext(OpenSslProvider.Context context, EngineSetup setup) {
    super(context, setup);
  }

  @Override
  public OpenSslServerSessionContext sessionContext() {
    return (OpenSslServerSessionContext) super.sessionContext();
  }
}
