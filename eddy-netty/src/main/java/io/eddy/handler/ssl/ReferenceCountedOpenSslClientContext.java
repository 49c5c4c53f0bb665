package io.eddy.handler.ssl;

/** For code that asks whether it has one of OpenSSL's objects. It has no instances. */
public abstract class ReferenceCountedOpenSslClientContext extends ReferenceCountedOpenSslContext {
  ReferenceCountedOpenSslClientContext() {}
}
