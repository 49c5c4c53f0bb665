package io.eddy.handler.codec.http.cookie;

import io.eddy.bridge.build.AddsTo;

/** Gives the decoder its superclass. */
@AddsTo(ServerCookieDecoder.class)
final class ServerCookieDecoderAdditions extends CookieDecoder {
  private ServerCookieDecoderAdditions() {}
}
