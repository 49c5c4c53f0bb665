package io.eddy.handler.ssl;

import io.eddy.handler.ssl.internal.OpenSslProvider;

/** A server's context on {@link SslProvider#OPENSSL}. Any thread may call it. */
public final class OpenSslServerContext extends OpenSslContext {
  OpenSslServerContext(OpenSslProvider.Context context, EngineSetup setup) {
    super(context, setup);
  }

  @Override
  public OpenSslServerSessionContext sessionContext() {
    return (OpenSslServerSessionContext) super.sessionContext();
  }
}
