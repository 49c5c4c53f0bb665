package io.eddy.handler.codec.http.cookie;

import io.eddy.bridge.build.AddsTo;

/** Gives the decoder its superclass. */
@AddsTo(ClientCookieDecoder.class)
final class ClientCookieDecoderAdditions extends CookieDecoder {
  private ClientCookieDecoderAdditions() {}
}
