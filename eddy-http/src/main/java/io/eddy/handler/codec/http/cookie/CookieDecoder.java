package io.eddy.handler.codec.http.cookie;

/** The common type of the two decoders. Immutable. */
public abstract class CookieDecoder {
  CookieDecoder() {}
}
