package io.eddy.handler.ssl;

import io.eddy.util.ReferenceCounted;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/**
 * An engine on OpenSSL. It takes native memory when its handshake begins. That is freed when the
 * engine fails, when both its directions have closed, at its last release, or else by the
 * collector. An {@link SslHandler} releases its engine when it leaves the pipeline; the engine's
 * session can still be read then. Any thread may call it.
 */
public abstract class ReferenceCountedOpenSslEngine extends SSLEngine implements ReferenceCounted {
  ReferenceCountedOpenSslEngine(@Nullable String peerHost, int peerPort) {
    super(peerHost, peerPort);
  }

  /**
   * Gives a server the DER-encoded OCSP response to staple to its certificate, if the client asks.
   * Call it before the handshake, or from the key manager.
   *
   * @throws IllegalStateException on a client, or without {@link SslContextBuilder#enableOcsp}
   */
  public abstract void setOcspResponse(byte[] response);

  /**
   * The response that the server has stapled, or null if it sent none. A resumed session has that
   * of its first handshake. The caller must verify it.
   *
   * @throws IllegalStateException on a server, or without {@link SslContextBuilder#enableOcsp}
   */
  public abstract byte @Nullable [] getOcspResponse();
}
