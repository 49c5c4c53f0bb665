package io.eddy.handler.codec.http.websocketx.extensions;

import org.jspecify.annotations.Nullable;

/** Offers one extension. It is called on the executor of its handler's context. */
public interface WebSocketClientExtensionHandshaker {
  /** The offer to put in the request's {@code Sec-WebSocket-Extensions}. */
  WebSocketExtensionData newRequestData();

  /**
   * Returns the extension that the server agreed to, or null if its answer is for another extension
   * or is not acceptable.
   */
  @Nullable WebSocketClientExtension handshakeExtension(WebSocketExtensionData answer);
}
