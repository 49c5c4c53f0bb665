package io.eddy.handler.codec.http.websocketx;

import org.jspecify.annotations.Nullable;

/**
 * The server's handshake of RFC 6455. One thread at a time may use it. The request stays the
 * caller's; a close frame is taken over.
 */
public class WebSocketServerHandshaker13 extends WebSocketServerHandshaker {
  public WebSocketServerHandshaker13(
      @Nullable String uri, @Nullable String subprotocols, WebSocketDecoderConfig decoderConfig) {
    super(uri, subprotocols, decoderConfig);
  }
}
