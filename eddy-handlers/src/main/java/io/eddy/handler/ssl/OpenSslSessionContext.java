package io.eddy.handler.ssl;

import javax.net.ssl.SSLSessionContext;

/** How a context on OpenSSL resumes sessions. Any thread may call it, at any time. */
public abstract class OpenSslSessionContext implements SSLSessionContext {
  /** For {@code eddy-openssl}. */
  protected OpenSslSessionContext() {}

  /**
   * Gives a server the keys of its session tickets, so that servers with the same keys resume each
   * other's sessions. The first key encrypts new tickets, and all of them decrypt. Whoever has a
   * key can read the TLS 1.2 connections that used it, so replace them often. With no keys, the
   * server goes back to random ones of its own, which it changes every hour. A client ignores this.
   */
  public abstract void setTicketKeys(OpenSslSessionTicketKey... keys);

  /**
   * Whether this side keeps sessions. Default: true. A client that keeps none never resumes. A
   * server still resumes from tickets, which its clients keep.
   */
  public abstract void setSessionCacheEnabled(boolean enabled);

  /** See {@link #setSessionCacheEnabled}. */
  public abstract boolean isSessionCacheEnabled();
}
