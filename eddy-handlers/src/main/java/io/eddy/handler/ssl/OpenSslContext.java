package io.eddy.handler.ssl;

import io.eddy.handler.ssl.internal.OpenSslProvider;

/** What the builder makes for {@link SslProvider#OPENSSL}. Any thread may call it. */
public abstract class OpenSslContext extends ReferenceCountedOpenSslContext {
  OpenSslContext(OpenSslProvider.Context context, EngineSetup setup) {
    super(context, setup);
  }
}
