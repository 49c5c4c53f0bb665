package io.eddy.handler.ssl;

import javax.net.ssl.SSLEngine;

/** For code that asks whether it has one of OpenSSL's objects. It has no instances. */
public abstract class ReferenceCountedOpenSslEngine extends SSLEngine {
  ReferenceCountedOpenSslEngine() {}

  public abstract long sslPointer();
}
