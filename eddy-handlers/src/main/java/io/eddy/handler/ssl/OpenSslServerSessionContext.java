package io.eddy.handler.ssl;

/**
 * A server's sessions. Its clients keep them, in tickets, so it lists none. Any thread may call it.
 */
public abstract class OpenSslServerSessionContext extends OpenSslSessionContext {
  /** For {@code eddy-openssl}. */
  protected OpenSslServerSessionContext() {}

  /**
   * Keeps this server from resuming the sessions of servers that share its ticket keys but were
   * given other bytes here. It returns true.
   */
  public abstract boolean setSessionIdContext(byte[] context);
}
