package io.eddy.handler.ssl;

import javax.net.ssl.SSLSessionContext;

/** For code that asks whether it has one of OpenSSL's objects. It has no instances. */
public abstract class OpenSslSessionContext implements SSLSessionContext {
  OpenSslSessionContext() {}

  public abstract void setSessionCacheEnabled(boolean enabled);
}
