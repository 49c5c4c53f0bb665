package io.eddy.handler.codec.http.cookie;

/** What the two cookie decoders have in common, for code that holds either. */
public abstract class CookieDecoder {
  CookieDecoder() {}
}
