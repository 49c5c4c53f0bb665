package io.eddy.handler.ssl;

import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** The session of an engine on OpenSSL. Any thread may call it, even after the channel's close. */
public interface OpenSslSession extends SSLSession {
  /** Whether the peer has proved who it is, so that {@link #getPeerCertificates} will not throw. */
  boolean hasPeerCertificates();

  /** The group of the key exchange, such as {@code X25519MLKEM768}, or null if there was none. */
  @Nullable String getNamedGroup();

  @Override
  OpenSslSessionContext getSessionContext();
}
