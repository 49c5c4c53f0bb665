package io.eddy.handler.ssl;

import io.eddy.handler.ssl.internal.OpenSslProvider;

/** A client's context on {@link SslProvider#OPENSSL}. Any thread may call it. */
public final class OpenSslClientContext extends OpenSslContext {
  OpenSslClientContext(OpenSslProvider.Context context, EngineSetup setup) {
    super(context, setup);
  }
}
