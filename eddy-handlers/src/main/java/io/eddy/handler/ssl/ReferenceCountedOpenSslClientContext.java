package io.eddy.handler.ssl;

import io.eddy.handler.ssl.internal.OpenSslProvider;

/** A client's context on {@link SslProvider#OPENSSL_REFCNT}. Any thread may call it. */
public final class ReferenceCountedOpenSslClientContext extends ReferenceCountedOpenSslContext {
  ReferenceCountedOpenSslClientContext(OpenSslProvider.Context context, EngineSetup setup) {
    super(context, setup);
  }
}
