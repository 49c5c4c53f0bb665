package io.eddy.handler.ssl;

import org.jspecify.annotations.Nullable;

/** The engine of every context on OpenSSL. Any thread may call it. */
public abstract class OpenSslEngine extends ReferenceCountedOpenSslEngine {
  /** For {@code eddy-openssl}. Programs take engines from an {@link SslContext}. */
  protected OpenSslEngine(@Nullable String peerHost, int peerPort) {
    super(peerHost, peerPort);
  }
}
